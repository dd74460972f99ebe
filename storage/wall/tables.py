"""The wall's tables. Times are milliseconds since 1970; TikTok's ids are text, since they are 64-bit and unsigned."""

from sqlalchemy import Boolean, Column, Index, Integer, Table, Text, text

from storage.schema import metadata

cards = Table(
    "cards",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("json", Text, nullable=False),
    Column("draft", Boolean, nullable=False),
)

rounds = Table(
    "rounds",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("live", Integer, index=True),
    Column("opened_at", Integer, nullable=False),
    Column("closed_at", Integer, nullable=False),
    Column("card", Text, nullable=False),  # JSON: the card as it was.
    Column("names", Text, nullable=False),  # JSON: its hosts' names as they were.
    Column("votes", Text, nullable=False),  # JSON: the final votes by slot.
    Column("unallocated", Integer, nullable=False),
    Column("winner", Text),
    Column("marks", Text),  # JSON, by slot: who was out, for one.
)

# One row a settlement. With no round it is outside a round; with a round but no slot it is unallocated.
ledger = Table(
    "ledger",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("live", Integer, nullable=False, index=True),
    Column("round", Integer),
    Column("at", Integer, nullable=False),
    Column("viewer", Text, nullable=False),
    Column("viewer_name", Text, nullable=False),
    Column("viewer_handle", Text, nullable=False),
    Column("gift", Integer, nullable=False),
    Column("gift_name", Text, nullable=False),
    Column("count", Integer, nullable=False),
    Column("diamonds", Integer, nullable=False),
    Column("recipient", Text),
    Column("recipient_name", Text, nullable=False),
    Column("slot", Text),
    Column("host", Text),
    Column("host_name", Text),
    Column("route", Text, nullable=False),
    Column("outside", Text),
    Column("plain_names", Text),  # For searching, where a name is not plain ASCII.
    Column("earner", Text),  # By the rules. A correction leaves it as it is.
    Column("sent", Integer),  # Only for a gift that TikTok repeated after a gap.
    Column("flags", Text),  # Words of `services.live.odd_gifts.Flag`. Only a flagged row can be worth 0.
    Index("ix_ledger_flagged", "live", sqlite_where=text("flags IS NOT NULL")),
)

# Who earns an entry instead. The latest for an entry stands, and all are kept.
corrections = Table(
    "corrections",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("live", Integer, nullable=False, index=True),
    Column("row", Integer, nullable=False, index=True),  # Of the ledger.
    Column("at", Integer, nullable=False),
    Column("hosts", Text),  # JSON. None gives the entry back to its own earner.
    Column("reason", Text, nullable=False),
    Column("made_by", Text, nullable=False),
    Column("decision", Text, index=True),  # Shared by the corrections made with one press, and by their undoing.
    Column("undoes", Boolean, nullable=False, server_default="0"),
)

# Every input as a script step. A live's steps open with the state in which it began, so they replay on their own.
journal = Table(
    "journal",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("live", Integer, index=True),
    Column("step", Text, nullable=False),
)

# The next four are the memory of the current or most recent live.
seen_messages = Table(
    "seen_messages",
    metadata,
    Column("id", Text, primary_key=True),
    sqlite_with_rowid=False,
)

picks = Table(
    "picks",
    metadata,
    Column("viewer", Text, primary_key=True),
    Column("seat", Integer, nullable=False, key="slot_key"),
    Column("favourite", Text),
    sqlite_with_rowid=False,
)

former_hosts = Table(
    "former_hosts",
    metadata,
    Column("slot_key", Integer, primary_key=True, autoincrement=False),
    Column("host", Text, nullable=False),
)

combos = Table(
    "combos",
    metadata,
    Column("key", Text, primary_key=True),
    Column("due", Integer),
    Column("json", Text, nullable=False),
    Index("ix_combos_due", "due", sqlite_where=text("due IS NOT NULL")),
    sqlite_with_rowid=False,
)

# What each viewer has given to each side in the round on air.
supporters = Table(
    "supporters",
    metadata,
    Column("side", Text, primary_key=True),
    Column("viewer", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("votes", Integer, nullable=False),
    Column("entry", Integer, nullable=False),  # Their latest ledger row. Among equals, the earlier is ahead.
    sqlite_with_rowid=False,
)
Index("ix_supporters_rank", supporters.c.side, supporters.c.votes.desc(), supporters.c.entry)

# The same by slot, so that a slot which changes sides can take its supporters along.
slot_supporters = Table(
    "slot_supporters",
    metadata,
    Column("slot", Text, primary_key=True),
    Column("viewer", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("votes", Integer, nullable=False),
    Column("entry", Integer, nullable=False),
    sqlite_with_rowid=False,
)
