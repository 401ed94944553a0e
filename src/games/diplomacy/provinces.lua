-- The standard board: its provinces, their borders, the supply centres and the first units.
-- A *place* is where a unit can stand: a province, or for a fleet one coast of it, as "spa/nc".

-- Each border is listed once.
local ARMY_BORDERS = {
  alb = "gre ser tri", ank = "arm con smy", apu = "nap rom ven", arm = "sev smy syr",
  bel = "bur hol pic ruh", ber = "kie mun pru sil", boh = "gal mun sil tyr vie",
  bre = "gas par pic", bud = "gal rum ser tri vie", bul = "con gre rum ser",
  bur = "gas mar mun par pic ruh", cly = "edi lvp", con = "smy", den = "kie swe", edi = "lvp yor",
  fin = "nwy stp swe", gal = "rum sil ukr vie war", gas = "mar par spa", gre = "ser",
  hol = "kie ruh", kie = "mun ruh", lon = "wal yor", lvn = "mos pru stp war", lvp = "wal yor",
  mar = "pie spa", mos = "sev stp ukr war", mun = "ruh sil tyr", naf = "tun", nap = "rom",
  nwy = "stp swe", par = "pic", pie = "tus tyr ven", por = "spa", pru = "sil war", rom = "tus ven",
  rum = "ser sev ukr", ser = "tri", sev = "ukr", sil = "war", smy = "syr", tri = "tyr ven vie",
  tus = "ven", tyr = "ven vie", ukr = "war", wal = "yor",
}

local SEA_BORDERS = {
  adr = "alb apu ion tri ven", aeg = "bul/sc con eas gre ion smy", bal = "ber bot den kie lvn pru swe",
  bar = "nwg nwy stp/nc", bla = "ank arm bul/ec con rum sev", bot = "fin lvn stp/sc swe",
  eas = "ion smy syr", eng = "bel bre iri lon mao nth pic wal", hel = "den hol kie nth",
  ion = "alb apu gre nap tun tys", iri = "lvp mao nao wal", lyo = "mar pie spa/sc tus tys wes",
  mao = "bre gas naf nao por spa/nc spa/sc wes", nao = "cly lvp nwg",
  nth = "bel den edi hol lon nwg nwy ska yor", nwg = "cly edi nwy", ska = "den nwy swe",
  tys = "nap rom tun tus wes", wes = "naf spa/sc tun",
}

local SHORE_BORDERS = {
  alb = "gre tri", ank = "arm con", apu = "nap ven", arm = "sev", bel = "hol pic", ber = "kie pru",
  bre = "gas pic", cly = "edi lvp", con = "bul/ec bul/sc smy", den = "kie swe", edi = "yor",
  fin = "stp/sc swe", gas = "spa/nc", gre = "bul/sc", hol = "kie", lon = "wal yor",
  lvn = "pru stp/sc", lvp = "wal", mar = "pie spa/sc", naf = "tun", nap = "rom", nwy = "stp/nc swe",
  pie = "tus", por = "spa/nc spa/sc", rom = "tus", rum = "bul/ec sev", smy = "syr", tri = "ven",
}

local HOMES = {
  "bud tri vie", "edi lon lvp", "bre mar par", "ber kie mun", "nap rom ven", "mos sev stp war",
  "ank con smy",
}
local NEUTRAL_CENTRES = "bel bul den gre hol nwy por rum ser spa swe tun"

---@alias Kind "A"|"F"

---@class Province
---@field terrain "inland"|"coast"|"sea"
---@field centre boolean
---@field home integer? the seat that can build here
---@field coasts string[]? its places for a fleet, if it has two
---@field seas string[] the seas that it touches
---@field neighbours string[] the provinces that it touches, by land or water

local provinces = {
  powers = { "Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey" },
  ---@type table<string, Province>
  at = {},
  ---@type string[] every province, in order
  ids = {},
  ---@type string[] every province and coast, in order
  places = {},
  ---@type table<string, string> the province of each place
  of = {},
  ---@type table<Kind, table<string, string[]>> where a unit can go from each place that it can be in
  steps = { A = {}, F = {} },
  ---@type table<Kind, table<string, table<string, true>>> the same, with the provinces of coasts too
  reaches = { A = {}, F = {} },
  ---@type string[]
  centres = {},
  ---@type string[][] each seat's home centres
  homes = {},
  ---@type table<string, true> the places that start with a fleet; other homes start with an army
  first_fleets = {
    tri = true, edi = true, lon = true, bre = true, kie = true, nap = true, sev = true,
    ["stp/sc"] = true, ank = true,
  },
}

---@param words string
---@return string[]
local function split(words)
  local list = {}
  for word in words:gmatch("%S+") do list[#list + 1] = word end
  return list
end

---Adds a word to a sorted list that lacks it.
---@param list string[]
---@param word string
local function include(list, word)
  local at = 1
  while list[at] and list[at] < word do at = at + 1 end
  if list[at] ~= word then table.insert(list, at, word) end
end

---@param kind Kind
---@param from string
---@param to string
local function add_step(kind, from, to)
  local id, other = from:sub(1, 3), to:sub(1, 3)
  local province = provinces.at[id]
    or { terrain = "inland", centre = false, seas = {}, neighbours = {} }
  provinces.at[id], provinces.of[id], provinces.of[from] = province, id, id
  include(provinces.ids, id)
  include(provinces.places, id)
  include(provinces.places, from)
  include(province.neighbours, other)
  if kind == "F" then province.terrain = SEA_BORDERS[id] and "sea" or "coast" end
  if SEA_BORDERS[other] then include(province.seas, other) end
  if from ~= id then
    province.coasts = province.coasts or {}
    include(province.coasts, from)
  end
  local steps, reaches = provinces.steps[kind], provinces.reaches[kind]
  steps[from], reaches[from] = steps[from] or {}, reaches[from] or {}
  include(steps[from], to)
  reaches[from][to], reaches[from][other] = true, true
end

---@param kind Kind
---@param borders table<string, string>
local function add_borders(kind, borders)
  for from, others in pairs(borders) do
    for _, to in ipairs(split(others)) do
      add_step(kind, from, to)
      add_step(kind, to, from)
    end
  end
end

add_borders("A", ARMY_BORDERS)
add_borders("F", SEA_BORDERS)
add_borders("F", SHORE_BORDERS)

for seat, homes in ipairs(HOMES) do
  provinces.homes[seat] = split(homes)
  for _, id in ipairs(provinces.homes[seat]) do provinces.at[id].home = seat end
end
for _, id in ipairs(split(NEUTRAL_CENTRES .. " " .. table.concat(HOMES, " "))) do
  provinces.at[id].centre = true
  include(provinces.centres, id)
end

return provinces
