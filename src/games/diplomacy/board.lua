-- Reads the position, from the state or from any view of it.
local provinces = require "provinces"

---@class Position: View
---@field year integer
---@field unit table<string, string> by province, as "6 F sc"
---@field dislodged table<string, string>
---@field centre table<string, integer>
---@field attacker table<string, string> where a dislodged unit's attacker came from, unless by convoy
---@field standoff table<string, true> provinces that a standoff left empty
---@field report table<integer, table> see record.lua
---@field quiet integer? years in a row in which no centre changed hands
---@field ending "victory"|"draw"|"last year"|nil

---@class Unit
---@field seat integer
---@field kind Kind
---@field place string
---@field province string

---@class Order
---@field kind Kind?
---@field unit string? the province of the unit that is ordered, or the place of a build
---@field start string? stands for `unit` in a move that was typed with no verb
---@field other Kind? the kind of the unit that is supported or convoyed
---@field from string? its province
---@field to string? a place

local board = { FIRST_YEAR = 1901, CENTRES_TO_WIN = 18 }

---@param province string
---@param fact string?
---@return Unit?
function board.unit(province, fact)
  if not fact then return nil end
  local place = #fact > 3 and province .. "/" .. fact:sub(5) or province
  local seat = tonumber(fact:sub(1, 1))
  return { seat = seat, kind = fact:sub(3, 3), place = place, province = province }
end

---@param seat integer
---@param kind Kind
---@param place string
---@return string
function board.fact(seat, kind, place)
  return seat .. " " .. kind .. (#place > 3 and " " .. place:sub(5) or "")
end

---@param facts table<string, string> `unit` or `dislodged`
---@param seat integer? whose; everyone's if left out
---@return Unit[] in the order of their provinces
function board.list(facts, seat)
  local list, digit = {}, seat and ("0"):byte() + seat
  for _, id in ipairs(provinces.ids) do
    local fact = facts[id]
    if fact and (not seat or fact:byte() == digit) then list[#list + 1] = board.unit(id, fact) end
  end
  return list
end

---@param facts table<string, string>
---@return table<string, Unit> by province
function board.units(facts)
  local units = {}
  for _, unit in ipairs(board.list(facts)) do units[unit.province] = unit end
  return units
end

---@param position Position
---@return "moves"|"retreats"|"builds"|"over"
function board.stage(position)
  return position.phase:match("%a+$")
end

---@param position Position
---@return integer? year nothing if the game has no limit
function board.last_year(position)
  local years = position.options.years
  return years > 0 and board.FIRST_YEAR + years - 1 or nil
end

---@param position Position
---@return integer[] by seat
function board.centre_counts(position)
  local counts = { 0, 0, 0, 0, 0, 0, 0 }
  for _, id in ipairs(provinces.centres) do
    local owner = position.centre[id]
    if owner then counts[owner] = counts[owner] + 1 end
  end
  return counts
end

---@param position Position
---@return integer[] seats those that have a centre or a unit
function board.survivors(position)
  local seats = {}
  for seat, count in ipairs(board.centre_counts(position)) do
    if count > 0 or board.list(position.unit, seat)[1] or board.list(position.dislodged, seat)[1] then
      seats[#seats + 1] = seat
    end
  end
  return seats
end

---@param position Position
---@param seat integer
---@return string[] provinces the seat's home centres that it owns and that are empty
function board.build_sites(position, seat)
  local sites = {}
  for _, id in ipairs(provinces.homes[seat]) do
    if position.centre[id] == seat and not position.unit[id] then sites[#sites + 1] = id end
  end
  return sites
end

---@param position Position
---@param seat integer
---@return integer change the builds that the seat has room for or, below 0, the disbands it owes
function board.adjustment(position, seat)
  local spare = board.centre_counts(position)[seat] - #board.list(position.unit, seat)
  return math.min(spare, #board.build_sites(position, seat))
end

---@param position Position
---@param province string where a dislodged unit is
---@return string[] places
function board.retreats(position, province)
  local unit, places = assert(board.unit(province, position.dislodged[province])), {}
  for _, place in ipairs(provinces.steps[unit.kind][unit.place]) do
    local id = provinces.of[place]
    if not position.unit[id] and not position.standoff[id] and position.attacker[province] ~= id then
      places[#places + 1] = place
    end
  end
  return places
end

return board
