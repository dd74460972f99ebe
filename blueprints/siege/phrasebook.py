"""For each command: what /help says of it, and what is said once it is done. {0} and {1} are its arguments."""

from flask_babel import LazyString
from flask_babel import lazy_gettext as _l

from games.siege.commands import GRAMMAR
from games.siege.grammar import Command

# None where the map or the chat shows the result by itself.
PHRASES: dict[str, tuple[LazyString, LazyString | None]] = {
    "go": (_l("Walk to a cell"), None),
    "stop": (_l("Stop walking or attacking"), None),
    "t spawn": (_l("Teleport to your homeblock"), None),
    "place": (_l("Place a block next to you"), None),
    "break": (_l("Take a block, or dig for dirt"), _l("Added to your items.")),
    "chest put": (_l("Put items in a chest of your town"), _l("Put in the chest.")),
    "chest take": (_l("Take items from a chest of your town"), _l("Added to your items.")),
    "shop buy": (_l("Buy blocks, 1 coin each"), _l("Bought. Tap a cell next to you to place it.")),
    "pay": (_l("Give coins to a player"), _l("Coins paid to {0}: {1}.")),
    "repair": (_l("Repair your gear on your homeblock"), _l("Your gear is as good as new.")),
    "attack": (_l("Strike an enemy who is next to you"), None),
    "sw spawn": (_l("Teleport to your commander during a session"), None),
    "sw nextsession": (_l("When the next session begins"), None),
    "sw status": (_l("How a town and its siege stand"), None),
    "help": (_l("This list"), None),
    "t new": (_l("Found a town where you stand"), _l("You founded {0}. It is peaceful until you say otherwise.")),
    "t claim": (_l("Claim the cell where you stand"), _l("Claimed.")),
    "t unclaim": (_l("Give up the claim where you stand"), _l("This cell is wilderness again.")),
    "t set homeblock": (_l("Move the homeblock to where you stand"), _l("The homeblock is here now.")),
    "t invite": (_l("Invite a player to your town"), _l("{0} is invited.")),
    "t join": (_l("Accept a town's invitation"), _l("Welcome to {0}.")),
    "t leave": (_l("Leave your town"), _l("You left your town.")),
    "t kick": (_l("Remove a resident"), _l("{0} is out.")),
    "t set mayor": (_l("Make a resident the mayor"), _l("{0} is the mayor now.")),
    "t rank add": (_l("Make a resident a guard"), _l("{0} is a guard now.")),
    "t rank remove": (_l("Take away the rank of guard"), _l("{0} is no guard now.")),
    "t delete": (_l("Delete your town"), _l("The town is deleted.")),
    "n new": (_l("Found a nation, with your town as its capital"), _l("You are the king of {0}.")),
    "n invite": (_l("Invite a town to your nation"), _l("{0} is invited.")),
    "n join": (_l("Accept a nation's invitation"), _l("Welcome to {0}.")),
    "n leave": (_l("Take your town out of its nation"), _l("Your town left the nation.")),
    "n kick": (_l("Remove a town, freeing it if it is occupied"), _l("{0} is out.")),
    "n ally add": (_l("Offer or accept an alliance"), _l("You are allies while {0} has added you too.")),
    "n ally remove": (_l("End or withdraw an alliance"), _l("{0} is not your ally now.")),
    "n rank add": (_l("Give a nation rank, from private to general"), _l("{0} has a new rank.")),
    "n rank remove": (_l("Take a nation rank away"), _l("{0} does not hold that rank now.")),
    "n delete": (_l("Delete your nation"), _l("The nation is deleted.")),
    "sw town togglepeaceful": (_l("Leave peace, or return to it"), _l("Done. The Town panel shows how things stand.")),
    "banner": (_l("Start a siege or a revolt at a town's border"), _l("The banner is planted. The siege has begun.")),
    "banner white": (_l("Give up a siege at the town's border"), _l("The white flag is up. The siege is over.")),
    "sw capture": (_l("Occupy a town that your nation has beaten"), _l("Your nation occupies {0}.")),
    "g": (_l("Talk to everyone; plain text does the same"), None),
    "l": (_l("Talk to those within 8 cells"), None),
    "msg": (_l("Talk to one player"), None),
    "tc": (_l("Talk to your town"), None),
    "nc": (_l("Talk to your nation"), None),
    "ac": (_l("Talk to your nation and its allies"), None),
}

# The order in which /help and the guide list the commands: each topic, with the words that its commands begin with.
TOPICS: tuple[tuple[LazyString, tuple[str, ...]], ...] = (
    (_l("Walking and building"), ("go", "stop", "place", "break", "chest", "shop", "pay", "repair", "help")),
    (_l("Town"), ("t",)),
    (_l("Nation"), ("n",)),
    (_l("Siege"), ("sw", "banner", "attack")),
    (_l("Chat"), ("g", "l", "msg", "tc", "nc", "ac")),
)


def commands_by_topic() -> list[tuple[LazyString, list[Command]]]:
    listed = [command for command in GRAMMAR.commands if command.usage != "/banner"]  # shown as /banner [COLOUR]
    return [(topic, [one for word in words for one in listed if one.opening[0] == word]) for topic, words in TOPICS]
