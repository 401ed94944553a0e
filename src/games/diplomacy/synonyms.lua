-- The ways in which players type the words of an order, besides each place's code and full name.
-- Where one fits several places, as "nor" does, the host takes the one that makes a legal order.
local names = require "names"
local provinces = require "provinces"

local WORDS = {
  A = "army, an army",
  F = "fleet, a fleet",
  H = "hold, holds, holding, to hold, in place, stand, stands, stay, stays, to stay, hld, xxx, \z
    is holding, is staying, stays put, stay put",
  ["-"] = "to, into, m, move, moves, move to, moves to, moving to, go to, goes to, attack, attacks, \z
    is moving to, is going to, going to, sails to, sail to, marches to, march to",
  S = "support, supports, supporting, to support, sup, supp, spt, sprt, support hold, supports hold, \z
    is supporting, supports the move, support the move",
  C = "convoy, convoys, convoying, to convoy, conv, transport, transports",
  move = "moving, send, sending",
  with = "using, from",
  all = "all units, all my units, everything, everyone",
  hold = "holds, stand, stands, stay, stays, h",
  the = "my",
  via = "by",
  coast = "nc, sc, ec, wc, north coast, south coast, east coast, west coast",
  convoy = "c, sea",
  ["in"] = "in the, at, from, from the, on",
  retreat = "r, retreats, retreating",
  build = "b, builds",
  disband = "d, disbands, remove, removes, destroy",
  waive = "waives, waived",
  cancel = "undo, take back",
  others = "other units, rest, the rest, everything else",
  draw = "vote draw, vote for a draw, vote for draw, draw yes, offer draw, offer a draw, accept draw",
  austria = "austrian, aus, austria-hungary",
  england = "english, british",
  france = "french, fra",
  germany = "german, ger",
  italy = "italian, ita",
  russia = "russian, rus",
  turkey = "turkish, tur",
}

local PLACES = {
  adr = "adriatic, adri, ads", aeg = "aegean, aes", apu = "apl, puglia", bal = "baltic, balt",
  bar = "barents, barents ocean", bla = "black, bls, blk", bot = "gob, bothnia, both, g of b",
  bul = "bulg", bur = "burg", con = "const, constant, istanbul", edi = "edin, edinburg",
  eas = "eme, ems, emed, east med, eastern med, east mediterranean, eastern, eastern mediterranean sea",
  eng = "ech, channel, english ch, eng ch, eng chan, eng channel",
  hel = "heligoland, helgoland, helgoland bight, helg, hgb", hol = "netherlands",
  ion = "ionian, ios", iri = "irish, irs", lvn = "liv, livo, lva", lvp = "liv, lpl, livp, lpool",
  lyo = "gol, lyon, lyons, gulf of lyons, gulf of lion, g of l", mar = "marseille, mars",
  mao = "mid, mat, mid atlantic, mid-atlantic, mid-atlantic ocean, midatlantic, mid atl, atlantic",
  naf = "nor, n africa, n af, nafr", nao = "nor, nat, north atlantic, n atlantic, n atl, atlantic",
  nap = "napoli", nth = "nor, nts, nos, nrs, north, n sea, nor sea",
  nwg = "nor, norw, nrg, nws, norwegian, norg", nwy = "nor, norw, nry", pie = "piemonte, pied",
  por = "port", rom = "roma", rum = "romania, roumania", sev = "sebastopol, seva, stevastopol",
  ska = "skag, skagerak, skaggerak",
  stp = "st p, st pete, saint petersburg, petersburg, st petersberg, st-petersburg, saint-petersburg",
  tun = "tunisia", tyr = "tyl, trl, tyo, tyrol, tirol",
  tys = "tyn, tyh, tyrr, tyrrhenian, tyrhenian, tyr sea, tyrr sea",
  ven = "venezia", yor = "york",
  wes = "wme, wms, wmed, west med, western med, west mediterranean, western, western mediterranean sea",
}

local COASTS = {
  nc = "nc, n c, n, north, north coast, n coast",
  sc = "sc, s c, s, south, south coast, s coast",
  -- Some maps call Bulgaria's coast on the Black Sea its north coast.
  ec = "ec, e c, e, east, east coast, e coast, nc, north coast",
}

---@param phrases string? with commas between
---@return string[]
local function split(phrases)
  local list = {}
  for phrase in (phrases or ""):gmatch(" ?([^,]+)") do list[#list + 1] = phrase end
  return list
end

---@param id string
---@return string[]
local function spellings_of(id)
  local list = split(PLACES[id])
  list[#list + 1], list[#list + 2] = id, names[id]
  return list
end

---@type table<string, string[]>
local synonyms = {}

for word, phrases in pairs(WORDS) do synonyms[word] = split(phrases) end

-- A player may name their own nation before a unit, or put a colon after a verb.
for _, power in ipairs(provinces.powers) do
  table.insert(synonyms.the, synonyms[power:lower()][1])
  table.insert(synonyms.the, power .. ":")
end
for _, word in ipairs({ "build", "disband", "retreat" }) do
  table.insert(synonyms[word], word .. ":")
  table.insert(synonyms[word], word .. "s:")
end

for _, place in ipairs(provinces.places) do
  local id, list = provinces.of[place], split(PLACES[place])
  if provinces.at[id].terrain == "sea" then
    list[#list + 1] = id .. " sea"
  elseif place ~= id then
    local coast = place:sub(5)
    list = { id .. coast, id .. "-" .. coast }
    for _, spelling in ipairs(spellings_of(id)) do
      for _, side in ipairs(split(COASTS[coast])) do
        list[#list + 1] = spelling .. " " .. side
        list[#list + 1] = side:find("coast") and side .. " of " .. spelling or nil
      end
    end
  end
  synonyms[place] = list
end

return synonyms
