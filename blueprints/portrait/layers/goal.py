"""A bar that fills towards a goal in diamonds, likes or follows."""

from flask_babel import lazy_gettext as _l

from blueprints.parts import part
from blueprints.portrait.layers.layer import Layer
from services.show.places import Place
from services.show.shows import Shows
from services.show.thanks_settings import THANKS_SETTINGS_TOPIC, Goal
from services.show.tonight import TONIGHT_TOPIC


class GoalLayer(Layer):
    name = "goal"
    title = _l("Goal")
    about = _l("A bar that fills with this live's diamonds, likes or follows.")
    size = 250, 84
    place, place_by_rail = Place(24, 912), Place(806, 540)
    topics = TONIGHT_TOPIC, THANKS_SETTINGS_TOPIC
    settings = "thanks/_goal.html"

    def view(self) -> tuple[Goal, int] | None:
        show = part(Shows).on_air
        goal = show.thanks_settings.view.goal
        return (goal, getattr(show.tonight.view, goal.unit)) if goal.target else None

    def sample_view(self) -> tuple[Goal, int]:
        goal = self.settings_view()
        goal = goal if goal.target else Goal(target=50_000)
        return goal, goal.target * 5 // 8

    def settings_view(self) -> Goal:
        return part(Shows).edited.thanks_settings.view.goal
