BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0012');
CREATE TABLE big_gifts (
	id INTEGER NOT NULL, 
	at INTEGER NOT NULL, 
	viewer TEXT NOT NULL, 
	name TEXT NOT NULL, 
	gift INTEGER NOT NULL, 
	gift_name TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	diamonds INTEGER NOT NULL, 
	host TEXT, 
	combo INTEGER, 
	ticked_at INTEGER, 
	CONSTRAINT pk_big_gifts PRIMARY KEY (id), 
	CONSTRAINT uq_big_gifts_combo UNIQUE (combo)
);
CREATE TABLE cards (
	position INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	json TEXT NOT NULL, 
	draft BOOLEAN NOT NULL, 
	CONSTRAINT pk_cards PRIMARY KEY (position), 
	CONSTRAINT uq_cards_id UNIQUE (id)
);
INSERT INTO "cards" VALUES(1,'Sore','{"id":"Sore","name":"Sore","slots":[{"id":"a","gift":5655,"host":"Ayu","account":"801"},{"id":"b","gift":5269,"host":"Budi","account":"802"}],"kind":"wall","mode":"timed","duration":60,"decay":"none","idle":30,"percent":5,"style":"washi","frame":"gold","rotation":10,"countdown":"above","motion":true,"fog":0}',0);
INSERT INTO "cards" VALUES(2,'Duel','{"id":"Duel","name":"Duel","slots":[{"id":"a","gift":5655,"host":"Ayu","account":"801","side":"left"},{"id":"b","gift":5269,"host":"Budi","account":"802","side":"right"}],"kind":"pk","mode":"timed","duration":120,"decay":"none","idle":30,"percent":5,"style":"classic","frame":"gold","rotation":10,"countdown":"above","motion":true,"fog":0}',0);
CREATE TABLE combos (
	"key" TEXT NOT NULL, 
	due INTEGER, 
	json TEXT NOT NULL, 
	CONSTRAINT pk_combos PRIMARY KEY ("key")
)
 WITHOUT ROWID

;
INSERT INTO "combos" VALUES('["9","12",5655,null]',1800000070000,'{"first":{"id":"5","viewer":"12","gift":5655,"diamonds":1,"count":3,"combo":"9","end":false,"to":null,"sent":null,"labels":{"viewer":"Viewer 12","handle":"viewer12","gift":"Rose","recipient":""}},"serial":11,"seat":7,"route":"sticker","count":3,"settled":0,"due":1800000070000}');
CREATE TABLE corrections (
	id INTEGER NOT NULL, 
	live INTEGER NOT NULL, 
	"row" INTEGER NOT NULL, 
	at INTEGER NOT NULL, 
	hosts TEXT, 
	reason TEXT NOT NULL, 
	made_by TEXT NOT NULL, decision TEXT, undoes BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_corrections PRIMARY KEY (id)
);
CREATE TABLE counted_viewers (
	"key" INTEGER NOT NULL, 
	CONSTRAINT pk_counted_viewers PRIMARY KEY ("key")
);
CREATE TABLE documents (
	name TEXT NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT pk_documents PRIMARY KEY (name)
)
 WITHOUT ROWID

;
INSERT INTO "documents" VALUES('last_live_without_earners','1');
INSERT INTO "documents" VALUES('last_write','1800000060000');
INSERT INTO "documents" VALUES('live','{"number": 1, "room": "1", "owner": null, "on": true}');
INSERT INTO "documents" VALUES('siege_world','{"now":1800000060000,"settings":{"zone":"Asia/Jakarta","sessions":[60,480,900,1320,1740,2160,2580],"kill_points":50,"minute_points":100},"present":["citra"],"respawns":{},"latest_sieges":[],"sieges_declared":0,"chat_opens_at":0}');
INSERT INTO "documents" VALUES('unpriced_gifts','[]');
INSERT INTO "documents" VALUES('wall','{"card": {"id": "Duel", "name": "Duel", "slots": [{"id": "a", "gift": 5655, "host": "Ayu", "account": "801", "side": "left"}, {"id": "b", "gift": 5269, "host": "Budi", "account": "802", "side": "right"}], "kind": "pk", "mode": "timed", "duration": 120, "decay": "none", "idle": 30, "percent": 5, "style": "classic", "frame": "gold", "rotation": 10, "countdown": "above", "motion": true, "fog": 0}, "tallies": {"a": {"seat": 7, "base": 0, "active_at": 0, "settled_serial": 0}, "b": {"seat": 8, "base": 7, "active_at": 0, "settled_serial": 10}}, "round": {"state": "running", "duration": 120000, "opened_at": 1800000060000, "collecting_since": 1800000060000, "elapsed_before": 0, "unallocated": 0, "winner": null, "of_kind": {"last_clear_share": 0.0, "result": null}}, "live": {"number": 1, "room": "1", "owner": null, "on": true, "received": 24, "outside": 2, "credited": {"Ayu": 5, "Budi": 7}, "earned": {"Ayu": 7, "Budi": 7}}, "rounds_saved": 1, "serial": 11, "of_kinds": {"pk": {"live": null, "wins": {}}}}');
CREATE TABLE former_hosts (
	slot_key INTEGER NOT NULL, 
	host TEXT NOT NULL, 
	CONSTRAINT pk_former_hosts PRIMARY KEY (slot_key)
);
CREATE TABLE gift_list (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	diamonds INTEGER NOT NULL, 
	combo BOOLEAN NOT NULL, 
	picture_url TEXT NOT NULL, 
	picture TEXT, sendable BOOLEAN DEFAULT '1' NOT NULL, by_hand BOOLEAN DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_gift_list PRIMARY KEY (id)
);
INSERT INTO "gift_list" VALUES(42,'Rose',10,0,'https://p16-webcast.tiktokcdn.com/gift/42.png',NULL,1,0);
INSERT INTO "gift_list" VALUES(5269,'Rose',1,0,'https://p16-webcast.tiktokcdn.com/gift/5269.png',NULL,1,0);
INSERT INTO "gift_list" VALUES(5655,'Rose',1,1,'https://p16-webcast.tiktokcdn.com/gift/5655.png',NULL,1,0);
CREATE TABLE hosts (
	position INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	handle TEXT, 
	account TEXT, 
	avatar TEXT, 
	deleted BOOLEAN NOT NULL, sticker INTEGER, team TEXT DEFAULT '' NOT NULL, away BOOLEAN DEFAULT 0 NOT NULL, avatar_account TEXT, 
	CONSTRAINT pk_hosts PRIMARY KEY (position), 
	CONSTRAINT uq_hosts_id UNIQUE (id)
);
INSERT INTO "hosts" VALUES(1,'Ayu','Ayu',NULL,'801',NULL,0,NULL,'',0,NULL);
INSERT INTO "hosts" VALUES(2,'Budi','Budi',NULL,'802',NULL,0,NULL,'',0,NULL);
CREATE TABLE journal (
	id INTEGER NOT NULL, 
	live INTEGER, 
	step TEXT NOT NULL, 
	CONSTRAINT pk_journal PRIMARY KEY (id)
);
INSERT INTO "journal" VALUES(1,NULL,'{"at":1800000000.0,"do":"card","id":"Sore","name":"Sore","slots":[{"id":"a","gift":5655,"host":"Ayu","account":"801"},{"id":"b","gift":5269,"host":"Budi","account":"802"}],"kind":"wall","mode":"timed","duration":60,"decay":"none","idle":30,"percent":5}');
INSERT INTO "journal" VALUES(2,1,'{"at":1800000000.0,"do":"card","id":"Sore","name":"Sore","slots":[{"id":"a","gift":5655,"host":"Ayu","account":"801"},{"id":"b","gift":5269,"host":"Budi","account":"802"}],"kind":"wall","mode":"timed","duration":60,"decay":"none","idle":30,"percent":5}');
INSERT INTO "journal" VALUES(3,1,'{"at":1800000000.0,"do":"live","room":"1","owner":null}');
INSERT INTO "journal" VALUES(4,1,'{"at":1800000000.0,"do":"start"}');
INSERT INTO "journal" VALUES(5,1,'{"at":1800000000.0,"do":"gift","id":"1","viewer":"11","gift":5655,"diamonds":1,"count":5}');
INSERT INTO "journal" VALUES(6,1,'{"at":1800000000.0,"do":"gift","id":"2","viewer":"12","gift":42,"diamonds":10,"count":1}');
INSERT INTO "journal" VALUES(7,1,'{"at":1800000060.0,"do":"gift","id":"3","viewer":"11","gift":5655,"diamonds":1,"count":2}');
INSERT INTO "journal" VALUES(8,1,'{"at":1800000060.0,"do":"card","id":"Duel","name":"Duel","slots":[{"id":"a","gift":5655,"host":"Ayu","account":"801","side":"left"},{"id":"b","gift":5269,"host":"Budi","account":"802","side":"right"}],"kind":"pk","mode":"timed","duration":120,"decay":"none","idle":30,"percent":5}');
INSERT INTO "journal" VALUES(9,1,'{"at":1800000060.0,"do":"start"}');
INSERT INTO "journal" VALUES(10,1,'{"at":1800000060.0,"do":"gift","id":"4","viewer":"11","gift":5269,"diamonds":1,"count":7}');
INSERT INTO "journal" VALUES(11,1,'{"at":1800000060.0,"do":"gift","id":"5","viewer":"12","gift":5655,"diamonds":1,"count":3,"combo":"9","end":false}');
CREATE TABLE ledger (
	id INTEGER NOT NULL, 
	live INTEGER NOT NULL, 
	round INTEGER, 
	at INTEGER NOT NULL, 
	viewer TEXT NOT NULL, 
	viewer_name TEXT NOT NULL, 
	viewer_handle TEXT NOT NULL, 
	gift INTEGER NOT NULL, 
	gift_name TEXT NOT NULL, 
	count INTEGER NOT NULL, 
	diamonds INTEGER NOT NULL, 
	recipient TEXT, 
	recipient_name TEXT NOT NULL, 
	slot TEXT, 
	host TEXT, 
	host_name TEXT, 
	route TEXT NOT NULL, 
	outside TEXT, plain_names TEXT, earner TEXT, sent INTEGER, flags TEXT, 
	CONSTRAINT pk_ledger PRIMARY KEY (id)
);
INSERT INTO "ledger" VALUES(1,1,1,1800000000000,'11','Rina','viewer11',5655,'Rose',5,5,NULL,'','a','Ayu','Ayu','sticker',NULL,NULL,'Ayu',NULL,NULL);
INSERT INTO "ledger" VALUES(2,1,1,1800000000000,'12','Viewer 12','viewer12',42,'Rose',1,10,NULL,'',NULL,NULL,NULL,'no_pick',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "ledger" VALUES(3,1,NULL,1800000060000,'11','Viewer 11','viewer11',5655,'Rose',2,2,NULL,'','a','Ayu','Ayu','sticker','finished',NULL,'Ayu',NULL,NULL);
INSERT INTO "ledger" VALUES(4,1,2,1800000060000,'11','Viewer 11','viewer11',5269,'Rose',7,7,NULL,'','b','Budi','Budi','sticker',NULL,NULL,'Budi',NULL,NULL);
CREATE TABLE lives (
	number INTEGER NOT NULL, 
	room TEXT NOT NULL, 
	owner TEXT, 
	handle TEXT, 
	began_at INTEGER NOT NULL, 
	ended_at INTEGER, last_on_at INTEGER, peak_viewers INTEGER, likes INTEGER, follows INTEGER, shares INTEGER, 
	CONSTRAINT pk_lives PRIMARY KEY (number)
);
INSERT INTO "lives" VALUES(1,'1',NULL,NULL,1800000000000,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE nametag_log (
	room TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT pk_nametag_log PRIMARY KEY (room, number)
)
 WITHOUT ROWID

;
INSERT INTO "nametag_log" VALUES('V2LYLF',1,'{"number":1,"event":{"type":"notice","kind":"joined","name":"Ayu"},"by_bot":false}');
INSERT INTO "nametag_log" VALUES('V2LYLF',2,'{"number":2,"event":{"type":"notice","kind":"joined","name":"Budi"},"by_bot":false}');
INSERT INTO "nametag_log" VALUES('V2LYLF',3,'{"number":3,"event":{"type":"chat","author":"Ayu","text":"halo"},"by_bot":false}');
CREATE TABLE nametag_rooms (
	code TEXT NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT pk_nametag_rooms PRIMARY KEY (code)
);
INSERT INTO "nametag_rooms" VALUES('V2LYLF','{"code":"V2LYLF","title":"Room Ayu","listed":true,"creator":"mwnJd5WN8EABpvTz","members":[{"id":"mwnJd5WN8EABpvTz","name":"Ayu","bot":false,"dealt":false,"left":false,"away_since":1800000060000,"chat_debt_until":1800000061500},{"id":"VcgZjpHT63AzaL3e","name":"Budi","bot":false,"dealt":false,"left":false,"away_since":1800000060000,"chat_debt_until":0}],"kicked":[],"muted":[],"game":null,"games_dealt":0,"bot_moments":{},"log":[],"scripted":false}');
CREATE TABLE odd_gifts (
	id INTEGER NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT pk_odd_gifts PRIMARY KEY (id)
);
CREATE TABLE outages (
	id INTEGER NOT NULL, 
	live INTEGER NOT NULL, 
	began_at INTEGER NOT NULL, 
	ended_at INTEGER, 
	cause TEXT NOT NULL, 
	CONSTRAINT pk_outages PRIMARY KEY (id)
);
CREATE TABLE pay_adjustments (
	position INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	host TEXT NOT NULL, 
	day TEXT NOT NULL, 
	note TEXT NOT NULL, 
	rupiah INTEGER NOT NULL, 
	diamonds INTEGER NOT NULL, 
	CONSTRAINT pk_pay_adjustments PRIMARY KEY (position), 
	CONSTRAINT uq_pay_adjustments_id UNIQUE (id)
);
CREATE TABLE pay_attendance (
	live INTEGER NOT NULL, 
	at INTEGER NOT NULL, 
	host TEXT NOT NULL, 
	CONSTRAINT pk_pay_attendance PRIMARY KEY (live, at, host)
)
 WITHOUT ROWID

;
INSERT INTO "pay_attendance" VALUES(1,1800000000000,'Ayu');
INSERT INTO "pay_attendance" VALUES(1,1800000000000,'Budi');
CREATE TABLE pay_day_edits (
	day TEXT NOT NULL, 
	host TEXT NOT NULL, 
	worked BOOLEAN NOT NULL, 
	CONSTRAINT pk_pay_day_edits PRIMARY KEY (day, host)
)
 WITHOUT ROWID

;
CREATE TABLE pay_locks (
	number INTEGER NOT NULL, 
	begins_at INTEGER NOT NULL, 
	ends_at INTEGER NOT NULL, 
	locked_at INTEGER NOT NULL, 
	first TEXT NOT NULL, 
	last TEXT NOT NULL, 
	edges TEXT NOT NULL, 
	locked_by TEXT NOT NULL, 
	unlocked_at INTEGER, 
	unlocked_by TEXT, 
	reason TEXT, 
	payroll TEXT NOT NULL, 
	CONSTRAINT pk_pay_locks PRIMARY KEY (number)
);
CREATE TABLE pay_schemes (
	host TEXT NOT NULL, 
	since TEXT NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT pk_pay_schemes PRIMARY KEY (host, since)
)
 WITHOUT ROWID

;
CREATE TABLE picks (
	viewer TEXT NOT NULL, 
	seat INTEGER NOT NULL, favourite TEXT, 
	CONSTRAINT pk_picks PRIMARY KEY (viewer)
)
 WITHOUT ROWID

;
INSERT INTO "picks" VALUES('11',8,'Budi');
INSERT INTO "picks" VALUES('12',7,'Ayu');
CREATE TABLE report_earned (
	live INTEGER NOT NULL, 
	at INTEGER NOT NULL, 
	host TEXT NOT NULL, 
	account TEXT NOT NULL, 
	diamonds INTEGER NOT NULL, 
	entry INTEGER NOT NULL, 
	CONSTRAINT pk_report_earned PRIMARY KEY (live, at, host, account)
)
 WITHOUT ROWID

;
INSERT INTO "report_earned" VALUES(1,1800000000000,'','',10,2);
INSERT INTO "report_earned" VALUES(1,1800000000000,'Ayu','',7,3);
INSERT INTO "report_earned" VALUES(1,1800000000000,'Budi','',7,4);
CREATE TABLE report_givers (
	live INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	viewer TEXT NOT NULL, 
	diamonds INTEGER NOT NULL, 
	entry INTEGER NOT NULL, 
	CONSTRAINT pk_report_givers PRIMARY KEY (live, round, viewer)
)
 WITHOUT ROWID

;
INSERT INTO "report_givers" VALUES(1,0,'11',14,4);
INSERT INTO "report_givers" VALUES(1,0,'12',10,2);
INSERT INTO "report_givers" VALUES(1,1,'11',5,1);
INSERT INTO "report_givers" VALUES(1,1,'12',10,2);
INSERT INTO "report_givers" VALUES(1,2,'11',7,4);
CREATE TABLE report_shares (
	live INTEGER NOT NULL, 
	scope TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	part TEXT NOT NULL, 
	who TEXT NOT NULL, 
	diamonds INTEGER NOT NULL, 
	gifts INTEGER NOT NULL, 
	entry INTEGER NOT NULL, 
	CONSTRAINT pk_report_shares PRIMARY KEY (live, scope, number, part, who)
)
 WITHOUT ROWID

;
INSERT INTO "report_shares" VALUES(1,'live',0,'host','Ayu',5,5,1);
INSERT INTO "report_shares" VALUES(1,'live',0,'host','Budi',7,7,4);
INSERT INTO "report_shares" VALUES(1,'live',0,'no_pick','',10,1,2);
INSERT INTO "report_shares" VALUES(1,'live',0,'outside','Ayu',2,2,3);
INSERT INTO "report_shares" VALUES(1,'quarter',1800000000000,'host','Ayu',5,5,1);
INSERT INTO "report_shares" VALUES(1,'quarter',1800000000000,'host','Budi',7,7,4);
INSERT INTO "report_shares" VALUES(1,'quarter',1800000000000,'no_pick','',10,1,2);
INSERT INTO "report_shares" VALUES(1,'quarter',1800000000000,'outside','Ayu',2,2,3);
INSERT INTO "report_shares" VALUES(1,'round',1,'host','Ayu',5,5,1);
INSERT INTO "report_shares" VALUES(1,'round',1,'no_pick','',10,1,2);
INSERT INTO "report_shares" VALUES(1,'round',2,'host','Budi',7,7,4);
CREATE TABLE report_timeline (
	live INTEGER NOT NULL, 
	span INTEGER NOT NULL, 
	at INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	credited INTEGER NOT NULL, 
	unallocated INTEGER NOT NULL, 
	outside INTEGER NOT NULL, 
	CONSTRAINT pk_report_timeline PRIMARY KEY (live, span, at, round)
)
 WITHOUT ROWID

;
INSERT INTO "report_timeline" VALUES(1,5000,1800000000000,1,5,10,0);
INSERT INTO "report_timeline" VALUES(1,5000,1800000060000,0,0,0,2);
INSERT INTO "report_timeline" VALUES(1,5000,1800000060000,2,7,0,0);
INSERT INTO "report_timeline" VALUES(1,900000,1800000000000,0,12,10,2);
CREATE TABLE rounds (
	number INTEGER NOT NULL, 
	live INTEGER, 
	opened_at INTEGER NOT NULL, 
	closed_at INTEGER NOT NULL, 
	card TEXT NOT NULL, 
	names TEXT NOT NULL, 
	votes TEXT NOT NULL, 
	unallocated INTEGER NOT NULL, 
	winner TEXT, marks TEXT, 
	CONSTRAINT pk_rounds PRIMARY KEY (number)
);
INSERT INTO "rounds" VALUES(1,1,1800000000000,1800000060000,'{"id":"Sore","name":"Sore","slots":[{"id":"a","gift":5655,"host":"Ayu","account":"801"},{"id":"b","gift":5269,"host":"Budi","account":"802"}],"kind":"wall","mode":"timed","duration":60,"decay":"none","idle":30,"percent":5,"style":"washi","frame":"gold","rotation":10,"countdown":"above","motion":true,"fog":0}','{"Ayu":"Ayu","Budi":"Budi"}','{"a":5,"b":0}',10,'a',NULL);
CREATE TABLE seen_messages (
	id TEXT NOT NULL, 
	CONSTRAINT pk_seen_messages PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "seen_messages" VALUES('1');
INSERT INTO "seen_messages" VALUES('2');
INSERT INTO "seen_messages" VALUES('3');
INSERT INTO "seen_messages" VALUES('4');
INSERT INTO "seen_messages" VALUES('5');
CREATE TABLE siege_accounts (
	"key" TEXT NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT pk_siege_accounts PRIMARY KEY ("key")
)
 WITHOUT ROWID

;
INSERT INTO "siege_accounts" VALUES('citra','{"key":"citra","name":"Citra","look_alike":"citra","password_hash":"scrypt:32768:8:1$1hZylEnB0jYHfuHX$9eaf1da0a82036496d182a1f0a769ca894ab5cf8ea82b0e2e0bf5c489eb38c5bc395ad81087b0c7c275869d4126efc9405ea466f6b778b24cfe6f66730f0a36f","stamp":"gqbhxre9IB-RaPEb","muted":false,"banned":false}');
CREATE TABLE siege_chat (
	id INTEGER NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT pk_siege_chat PRIMARY KEY (id)
);
CREATE TABLE siege_entities (
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT pk_siege_entities PRIMARY KEY (kind, "key")
)
 WITHOUT ROWID

;
INSERT INTO "siege_entities" VALUES('player','citra','{"key":"citra","name":"Citra","number":0,"cell":[10,10],"health":20,"durability":100,"coins":100,"items":{},"town":"aceh","guard":false,"rank":null,"order":null,"tried":["t new"]}');
INSERT INTO "siege_entities" VALUES('town','aceh','{"key":"aceh","name":"Aceh","mayor":"citra","homeblock":[10,10],"founded_at":1800000060000,"claims":[[10,10]],"residents":["citra"],"invited":[],"nation":null,"occupied":false,"peaceful":true,"peace_changes_at":null,"immune_until":0,"victor":null,"capture_until":0}');
CREATE TABLE siege_outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	json TEXT NOT NULL
);
CREATE TABLE siege_sieges (
	number INTEGER NOT NULL, 
	json TEXT NOT NULL, 
	CONSTRAINT pk_siege_sieges PRIMARY KEY (number)
);
CREATE TABLE slot_supporters (
	slot TEXT NOT NULL, 
	viewer TEXT NOT NULL, 
	name TEXT NOT NULL, 
	votes INTEGER NOT NULL, 
	entry INTEGER NOT NULL, 
	CONSTRAINT pk_slot_supporters PRIMARY KEY (slot, viewer)
)
 WITHOUT ROWID

;
INSERT INTO "slot_supporters" VALUES('b','11','Viewer 11',7,4);
CREATE TABLE sounds (
	cue TEXT NOT NULL, 
	file_name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	data BLOB NOT NULL, 
	CONSTRAINT pk_sounds PRIMARY KEY (cue)
);
CREATE TABLE supporters (
	side TEXT NOT NULL, 
	viewer TEXT NOT NULL, 
	name TEXT NOT NULL, 
	votes INTEGER NOT NULL, 
	entry INTEGER NOT NULL, 
	CONSTRAINT pk_supporters PRIMARY KEY (side, viewer)
)
 WITHOUT ROWID

;
INSERT INTO "supporters" VALUES('right','11','Viewer 11',7,4);
CREATE INDEX ix_combos_due ON combos (due) WHERE due IS NOT NULL;
CREATE INDEX ix_journal_live ON journal (live);
CREATE INDEX ix_ledger_live ON ledger (live);
CREATE INDEX ix_outages_live ON outages (live);
CREATE INDEX ix_rounds_live ON rounds (live);
CREATE INDEX ix_supporters_rank ON supporters (side, votes DESC, entry);
CREATE INDEX ix_corrections_live ON corrections (live);
CREATE INDEX ix_corrections_row ON corrections ("row");
CREATE INDEX ix_corrections_decision ON corrections (decision);
CREATE INDEX ix_pay_adjustments_day ON pay_adjustments (day);
CREATE INDEX ix_ledger_flagged ON ledger (live) WHERE flags IS NOT NULL;
CREATE INDEX ix_big_gifts_ticked_at ON big_gifts (ticked_at);
DELETE FROM "sqlite_sequence";
COMMIT;
