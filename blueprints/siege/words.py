"""The sentence for each refusal, and the names of things. `{when}` reads like "in 2 days"."""

from flask_babel import lazy_gettext as _l

from blueprints.errors import Words

REFUSALS: Words = {
    "unknown_command": _l("There is no such command. Type /help to see them all."),
    "bad_arguments": _l("Type it like this: {usage}"),
    "bad_arguments.BLOCK": _l("There is no such block. Try dirt, stone, wood, glass or chest."),
    "bad_arguments.ITEM": _l("There is no such block. Try dirt, stone, wood, glass or chest."),
    "bad_arguments.RANK": _l("The ranks are private, sergeant, lieutenant, captain, major, colonel and general."),
    "bad_arguments.COLOUR": _l("A banner is red, blue, green, yellow, purple or black. White gives up."),
    "bad_arguments.N": _l("The amount must be a whole number, 1 or more."),
    "bad_arguments.NAME": _l("A name is one word of at most 24 characters."),
    "bad_arguments.own_nation": _l("A nation cannot be its own ally. Choose another nation."),
    "unknown_player": _l("There is no player called {name}. Check the spelling."),
    "unknown_town": _l("There is no town called {name}. Check the spelling."),
    "unknown_nation": _l("There is no nation called {name}. Check the spelling."),
    "off_map": _l("That is off the map. X and Y run from 0 to 47."),
    "absent": _l("You are not on the map yet. Wait for the page to connect, or reload it."),
    "dead": _l("You have fallen. You are back within 30 seconds."),
    "too_far": _l("Too far away. Walk next to that cell first."),
    "no_item": _l("There is not enough of that block. The shop sells each for 1 coin."),
    "no_item.chest": _l("The chest does not hold that many."),
    "cell_taken": _l("This cell is already claimed. Walk into the wilderness."),
    "cell_taken.block": _l("There is a block on that cell. Break it first."),
    "protected": _l("That cell is protected: it is another town's, or a siege banner stands on it."),
    "protected.chest": _l("Chests can be placed and opened only in your own town."),
    "banned_block": _l("That block is banned in a war zone. Use dirt, stone, wood or glass."),
    "not_empty": _l("Empty the chest before you break it."),
    "no_chest": _l("There is no chest on that cell. Buy one and place it first."),
    "no_coins": _l("Not enough coins: you have {coins}."),
    "not_home": _l("Stand on your town's homeblock to repair your gear."),
    "no_town": _l("You have no town yet. Found one, or ask a mayor to invite you."),
    "not_mayor": _l("Only your mayor, {name}, can do that."),
    "no_nation": _l("You are in no nation yet. A mayor can found or join one."),
    "not_king": _l("Only your king, {name}, can do that."),
    "has_town": _l("{name} already lives in a town, and must leave it first."),
    "name_taken": _l("The name {name} is taken. Choose one that looks different."),
    "not_adjacent": _l("Stand on a cell that shares a side with your town."),
    "too_close": _l("Too close to {name}. Keep more than 2 cells from other towns."),
    "claim_limit": _l("A town has at most {most} claims. Give one up first."),
    "not_yours": _l("Stand on one of your town's claims."),
    "homeblock": _l("The homeblock cannot be given up. Move it first."),
    "peaceful": _l("Not while {name} is peaceful. Only its mayor can open it to war."),
    "not_invited": _l("You need an invitation from {name} first."),
    "not_resident": _l("{name} does not live in your town."),
    "is_mayor": _l("The mayor cannot leave. Make someone else mayor first."),
    "capital": _l("{name} is a capital. It cannot be captured, deleted or parted from its nation."),
    "occupied": _l("Not while {name} is occupied. A won revolt frees it."),
    "has_nation": _l("{name} already belongs to a nation."),
    "not_member": _l("{name} is not part of your nation."),
    "at_war": _l("Not while your nation leads a side of a siege. End the siege first."),
    "at_war.ally": _l("{name} is fighting you in a siege. End the siege first."),
    "besieged": _l("Not while {name} is under siege or may still be captured."),
    "not_border": _l("Stand in the wilderness, on a cell that shares a side with the town."),
    "not_thursday": _l("Only on Thursday: {when}."),
    "not_leader": _l("Only a nation's king or one of its generals can do that."),
    "not_leader.white_flag": _l("Only a king or general can decide that, or the mayor of a town that fights alone."),
    "already_attacking": _l("Your nation is already attacking a town. One attack at a time."),
    "immune": _l("{name} won its last siege and is immune. That ends {when}."),
    "friendly": _l("{name} belongs to your nation or to an ally."),
    "no_target": _l("{name} is away or has fallen. Choose another enemy."),
    "not_enemy": _l("{name} is not your enemy in any siege. Both of you need a rank, on opposite sides."),
    "no_session": _l("Only during a battle session. The next begins {when}."),
    "no_siege": _l("{name} is not under siege."),
    "not_soldier": _l("You are on neither side of this siege. Ask your king or mayor for a rank."),
    "no_commander": _l("None of your commanders is here and alive. Walk to the banner instead."),
    "not_won": _l("Your nation has no right to capture {name}. Win a siege against it first."),
    "chat_closed": _l("Open chat is closed for the battle, and opens {when}. Town, nation and ally chat still work."),
    "muted": _l("The owner has muted you, so you cannot chat."),
    "line_too_long": _l("That is too long. Keep it to {limit} characters."),
    "name_empty": _l("Type a name with at least one letter or digit."),
    "name_too_long": _l("A name has at most {limit} characters."),
    "name_one_word": _l("A name is one word, so that commands can use it. Try an underscore instead of a space."),
    "password_length": _l("A password has {least} to {most} characters."),
    "wrong_password": _l("The name or the password is wrong. The owner can give you a new password."),
    "banned": _l("The owner has banned this account."),
    "world_full": _l("This world is full: it has {most} accounts."),
    "bad_zone": _l("“{zone}” is not a time zone. Choose one from the list, such as Asia/Jakarta."),
    "bad_sessions": _l("Give each of the seven sessions a day and a time."),
    "sessions_overlap": _l("Session {number} must begin at least an hour after the one before it."),
    "bad_points": _l("Points are whole numbers from 1 to {most}."),
    "bad_webhook": _l("That is not a Discord webhook URL. It begins with https://discord.com/api/webhooks/"),
    "no_webhook": _l("Paste a webhook URL first."),
    "bad_speed": _l("Choose one of the speeds shown."),
    "nothing_to_skip": _l("There is no session to skip to until a banner is planted, which happens on a Thursday."),
}

QUESTIONS: Words = {
    "banner white": _l("Raise the white flag? Your side loses this siege at once."),
    "t delete": _l("Delete your town? Its claims and blocks are gone for good. You get what its chests hold."),
    "n delete": _l("Delete your nation? Its towns go free, and every nation rank is lost."),
    "t set mayor": _l("Hand over the town? Only the new mayor can give it back."),
    "leave peace": _l("Leave peace? Nations will be able to besiege your town, and to occupy it if they win."),
    "enter peace": _l("Return to peace? Your residents lose all their ranks when it takes effect."),
}

HINDRANCES: Words = {
    "too_far": _l("Too far to strike"),
    "homeblock": _l("No blows on a homeblock"),
    "outside_zone": _l("No blows outside the war zone"),
}

BLOCKS: Words = {
    "dirt": _l("Dirt"),
    "stone": _l("Stone"),
    "wood": _l("Wood"),
    "glass": _l("Glass"),
    "chest": _l("Chest"),
    "obsidian": _l("Obsidian"),
    "ice": _l("Ice"),
    "lava": _l("Lava"),
    "water": _l("Water"),
    "tnt": _l("TNT"),
    "end_crystal": _l("End crystal"),
    "cobweb": _l("Cobweb"),
    "magma": _l("Magma"),
    "dripstone": _l("Dripstone"),
}

ROLES: Words = {
    "king": _l("King"),
    "mayor": _l("Mayor"),
    "guard": _l("Guard"),
    "private": _l("Private"),
    "sergeant": _l("Sergeant"),
    "lieutenant": _l("Lieutenant"),
    "captain": _l("Captain"),
    "major": _l("Major"),
    "colonel": _l("Colonel"),
    "general": _l("General"),
}

COLOURS: Words = {
    "red": _l("Red"),
    "blue": _l("Blue"),
    "green": _l("Green"),
    "yellow": _l("Yellow"),
    "purple": _l("Purple"),
    "black": _l("Black"),
}

SIDES: Words = {"attack": _l("Attackers"), "defence": _l("Defenders")}

CHANNELS: Words = {
    "g": _l("Everyone"),
    "l": _l("Nearby"),
    "msg": _l("Private message"),
    "tc": _l("Town"),
    "nc": _l("Nation"),
    "ac": _l("Allies"),
}

DISCORD_PROBLEMS: Words = {
    "gone": _l(
        "Discord no longer knows the webhook, so siege news has stopped. Paste a new URL to send what is waiting."
    ),
    "unreachable": _l("Discord cannot be reached. Posts are kept, and Panggung keeps trying."),
    "rejected": _l("Discord rejected a post, which was left out. Check that the webhook is for a text channel."),
}
