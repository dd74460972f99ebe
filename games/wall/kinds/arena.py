"""Arena: a ranked list, in which hosts overtake each other."""

from msgspec.structs import replace

from games.wall import scores
from games.wall.card import Card
from games.wall.kinds.kind import Kind, Votes, to_translate
from games.wall.ladder import ladder
from games.wall.scoreboard import Scoreboard, Supporters
from games.wall.state import Wall


class Arena(Kind[None, None]):
    name = "arena"
    title = to_translate("Arena")
    about = to_translate("A ranked list in which hosts overtake each other.")
    is_rail = True

    def look(self, wall: Wall, card: Card, votes: Votes) -> dict[str, object]:
        return {"ranking": list(scores.ranking(wall, votes))}

    def view(self, wall: Wall, card: Card, votes: Votes, supporters: Supporters, plain: Scoreboard) -> Scoreboard:
        return replace(plain, detail=ladder(scores.ranking(wall, votes), votes))
