"""Who may enter each route. A route that is missing here fails the tests, so adding one is a decision.

anyone    Needs nothing.
visitor   A Name Tag page that gives whoever comes a player's cookie.
member    Someone in that Name Tag room.
citizen   Someone logged in to a Perang account.
overlay   Whoever has the overlay key, which is part of the address.
api       Whoever has the API token.
remote    A device paired as a remote, or an owner.
mc        A device paired as the MC's screen, or an owner.
crew      Any paired device.
owner     A device paired as an owner.
"""

_TABLE = {
    "anyone": """
        GET /sounds/<digest>
        GET /healthz  GET /language/<code>  GET /login/<ticket>  GET /pictures/<name>  GET /static/<filename>
        GET /obs/wait
        GET /perang/guide  GET /perang/sieges  GET /perang/siege-<number>  WS /perang/siege-<number>/ws
        GET /perang/terrain.svg  GET,POST /perang/login  POST /perang/accounts  POST /perang/logout
    """,
    "visitor": """
        GET /nametag/  WS /nametag/ws  POST /nametag/rooms  GET /nametag/r/<code>  POST /nametag/r/<code>/join
    """,
    "member": """
        WS /nametag/r/<code>/ws  POST /nametag/r/<code>/say  POST,DELETE /nametag/r/<code>/choice
        POST /nametag/r/<code>/call/<team>  POST /nametag/r/<code>/start  POST /nametag/r/<code>/bots
        POST,DELETE /nametag/r/<code>/kick  POST /nametag/r/<code>/listed  POST /nametag/r/<code>/leave
    """,
    "citizen": """
        GET /perang/  WS /perang/ws  WS /perang/attend  POST /perang/command  GET /perang/cell
        GET /perang/suggestions  POST /perang/password
    """,
    "overlay": """
        WS /overlay/<key>/stage/sound
        GET /overlay/<key>  WS /overlay/<key>/socket  GET /overlay/<key>/stage  WS /overlay/<key>/stage/socket
        GET /nametag/overlay/<key>  WS /nametag/overlay/<key>/ws
        GET /perang/overlay/<key>  WS /perang/overlay/<key>/ws
    """,
    "api": """
        GET /api/v1/wall  PUT /api/v1/wall/card  POST /api/v1/wall/<action>  GET,POST,DELETE /api/v1/live
        PUT /api/v1/cards/order  POST /api/v1/cards/next  POST /api/v1/overlays/<action>
        GET /api/v1/cards  POST /api/v1/cards/<id>/air
        GET,POST,DELETE /api/v1/blitz  POST /api/v1/blitz/<action>
    """,
    "remote": """
        POST /kilat/<action>
        POST /viewers/hide  POST /viewers/show
        GET,POST /cards/quick-pk  POST /cards/overlays/<action>
        GET /remote  WS /remote/ws  POST /live/retry  POST /round/<action>  POST /cards/air  DELETE /rehearsal
        DELETE /backup/alarm
    """,
    "mc": """
        GET /mc  WS /mc/ws  POST /mc/tick  POST /mc/untick
    """,
    "crew": """
    """,
    "owner": """
        GET /kilat  WS /kilat/ws  POST /kilat/setup
        GET /  WS /ws  POST,DELETE /live
        POST /remote/pairing  POST /remote/pairing/check  GET /obs  GET /obs/launcher
        POST /rehearsal  POST,DELETE /rehearsal/crowd  POST /rehearsal/gifts  POST /rehearsal/comments

        POST /cards/move  POST /cards/rename  POST /cards/duplicate  POST /cards/delete
        GET /editor  WS /editor/cards-ws  POST /editor/drafts/<kind>  GET /editor/card  GET /editor/card/steps
        POST /editor/card/changes  WS /editor/card/ws  GET /editor/gifts  POST /editor/gifts/refresh
        GET /editor/gifts/pictures  GET /overlay/preview/  GET /overlay/preview/<card_id>  WS /overlay/preview-socket
        GET /portrait  GET /portrait/<kind>  POST,DELETE /portrait/<kind>/places
        GET /portrait/<kind>/sample  WS /portrait/<kind>/sample/socket

        GET,POST /hosts  WS /hosts/ws  GET,POST /hosts/edit  POST /hosts/delete  GET,POST /hosts/link
        POST /hosts/here  POST /hosts/here/team  POST /hosts/import/check
        POST /hosts/unlink  POST /hosts/ignore  POST /hosts/photo  POST /hosts/photo/tiktok  POST /hosts/photo/remove
        GET,POST /hosts/import  POST /hosts/import/file  POST /hosts/import/text

        GET /reports  GET /reports/<form>  GET /reports/gifts  GET /reports/rounds/<number>
        GET,DELETE /reports/lives/<number>  GET /reports/lives/<number>/<form>  GET /reports/downloads/<ticket>
        GET /reports/settings  POST /reports/zone  GET,DELETE /reports/old-lives  GET /reports/supporters
        GET,POST /reports/assign  GET /reports/corrections  POST /reports/corrections/undo  GET,DELETE /reports/offers

        GET /pay  GET /pay/host  GET /pay/payslips  GET /pay/pay.xlsx  POST /pay/days  POST,DELETE /pay/adjustments
        POST /pay/lock  POST /pay/unlock  GET,POST,DELETE /pay/schemes  GET /pay/schemes/example  POST /pay/day-begins

        POST /thanks/thresholds  POST /thanks/goal  POST /thanks/sound  POST /thanks/sound/test
        POST,DELETE /thanks/sounds/<cue>  GET /viewers  WS /viewers/ws  POST /viewers/words  POST /viewers/words/remove

        GET /backup  GET /backup/download  POST /backup/restore  GET,POST,DELETE /backup/automatic/<name>
        POST /backup/repair  POST /backup/empty  POST /backup/second-folder

        GET,DELETE /guide  GET /guide/<step>  WS /guide/ws  POST /guide/account  POST /guide/hosts  POST /guide/card
        POST /guide/gift  POST,DELETE /settings/wifi  POST /settings/public-address  DELETE /settings/port-notice
        GET /settings  DELETE /settings/devices/<id>  POST /settings/api-token  POST /settings/overlay-key
        POST,DELETE /settings/sign-key  POST /settings/region  GET /settings/diagnostics  POST /editor/gifts/add

        POST /games/shown  POST /games/nametag/address  POST,DELETE /games/nametag/bots
        GET /nametag/manage  WS /nametag/manage/ws  POST /nametag/manage/on-air
        DELETE /nametag/manage/rooms/<code>  POST /nametag/manage/rooms/<code>/<deed>
        POST,DELETE /nametag/manage/rooms/<code>/kick

        GET /perang/admin/  WS /perang/admin/ws  POST /perang/admin/settings  POST,DELETE /perang/admin/discord
        POST /perang/admin/discord/test  GET /perang/admin/players  POST /perang/admin/players/<action>
        POST /perang/practice/open  GET /perang/practice/  WS /perang/practice/ws  WS /perang/practice/attend
        POST /perang/practice/command  GET /perang/practice/cell  GET /perang/practice/suggestions
        GET /perang/practice/guide  GET /perang/practice/sieges  GET /perang/practice/siege-<number>
        WS /perang/practice/siege-<number>/ws  POST /perang/practice/speed
        POST /perang/practice/skip-to-thursday  POST /perang/practice/skip-to-session
    """,
}

# By (method, path), with WS as the method of a socket.
ACCESS = {
    (method, path): level
    for level, text in _TABLE.items()
    for methods, path in zip(text.split()[::2], text.split()[1::2], strict=True)
    for method in methods.split(",")
}
