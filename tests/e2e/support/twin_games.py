"""For each game with secrets, two ways to play it that seats 1 and 2 cannot tell apart."""

from collections import namedtuple

# A pair holds what the first twin gets and what the second does. `days` has the orders of each day
# by seat, in the order of sending. Seat 3 can always tell the twins apart.
Script = namedtuple("Script", "seats options facts days")

GAMES_WITHOUT_SECRETS = {"vorcept", "pit"}

SCRIPTS = {
    "lastjump": Script(
        4, [],
        {"loyalty 1": "human", "loyalty 2": "human", "bombs 1": None, "bombs 2": None,
         "loyalty 3": ("cyborg", "human"), "bombs 3": (2, None),
         "loyalty 4": ("human", "cyborg"), "bombs 4": (None, 1),
         "jumpcards 3": ("2/1 1/1", "0/1 1/0")},
        [{1: "go war", 3: ("go war; mine 3", "go war"), 4: "go war"},
         {3: "pass"},
         {3: ("go bridge", "go council"), 4: ("pass", "go info")}],
    ),
    "mafia": Script(
        7, [],
        {"role 1": "Citizen", "role 2": "Citizen", "role 7": "Citizen",
         "role 3": ("Mobster", "Detective"), "role 4": ("Mobster", "Citizen"),
         "role 5": ("Detective", "Mobster"), "role 6": ("Citizen", "Mobster")},
        [{1: "vote 3", 3: "vote 1"},
         {3: ("vote 7; team tonight", "use inquiry 5"), 4: ("vote 7", None),
          5: (None, "vote 7; team alone")},
         {3: "vote 2"}],
    ),
    "neutronium": Script(
        4, ["races=terano,asters,mito,iit"],
        {"dice": ("1 2", "6 5")},
        [{3: ("defend 4c 1", "pass")},
         {3: ("pass", "defend 4b 1"), 4: ("defend 5c 2", "pass")},
         {3: ("recruit 1", "pass")}],
    ),
    # An operator's script, with nothing of its own to keep secrets but its table `shown`.
    "market": Script(
        4, ["days=9"],
        {"purse 3": (25, 90), "purse 4": (28, 17)},
        [{1: "bid 5 for salt", 3: ("gift 4 2; bid 1 for salt", "note: rich"), 4: "bid 6 for silk"},
         {3: ("note: poor", "gift 4 60"), 4: ("pass", "gift 3 1")},
         {3: ("bid 9 for silk", "bid 20 for salt")}],
    ),
    "collective": Script(
        4, ["first=1", "clock=none"],
        {},
        [{1: "place sprinter 1,0", 2: "place sprinter 1,1",
          3: ("place mothership 0,1", "place decoy 0,1")},
         {4: ("place decoy -1,0", "place mothership -1,0")},
         {1: "place jumper 2,0"}],
    ),
    # The position is open, so the twins differ in votes, and in orders that are replaced in time.
    "diplomacy": Script(
        7, [],
        {},
        [{3: ("par - bur; draw", "par - bur")},
         {4: ("mun - ruh", "mun - ruh; draw")},
         {3: ("bre - eng; draw", "bre - mao; bur - bel")}],
    ),
}

# A campaign's secrets are its documents. twin_campaigns.py plays it.
CAMPAIGN_SECRETS = {
    "sheet": ("hold", "raid p1\n" * 40),
    "mailed files": ({"a.png": b"\0"}, {"plot.png": b"\0" * 5000, "b.png": b"\0b"}),
    "later files": ({}, {"reserve.png": b"\0" * 900}),
    "report": ("Quiet.", "You **rob** p1.\n" * 90),
    "report's files": ({}, {"dossier.png": b"\0" * 7000}),
    # Of seat 1's report and that for all, which are the same by the time that they are released.
    "draft": ("You win.", "You are robbed of everything."),
    "draft's files": ({}, {"unreleased.png": b"\0" * 300}),
    "corrected": ([4], [3, "gm", 2]),
}


def for_twin(side, values):
    """Takes one of each pair: the first for side 0, the second for side 1."""
    return {key: value[side] if isinstance(value, tuple) else value
            for key, value in values.items()}
