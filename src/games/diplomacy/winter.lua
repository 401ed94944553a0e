-- Carries out builds and disbands, and chooses the disbands that a power failed to order.
local board = require "board"
local names = require "names"
local provinces = require "provinces"

local winter = {}

---The moves from a unit to the nearest of its power's home centres, whoever owns them. A fleet
---keeps to its own routes, and an army counts a sea like any other province.
---@param unit Unit
---@return integer
local function distance_home(unit)
  local queue, distance = { unit.place }, { [unit.place] = 0 }
  for _, place in ipairs(queue) do
    local province = provinces.at[provinces.of[place]]
    if province.home == unit.seat then return distance[place] end
    for _, step in ipairs(unit.kind == "F" and provinces.steps.F[place] or province.neighbours) do
      if not distance[step] then distance[step], queue[#queue + 1] = distance[place] + 1, step end
    end
  end
  error("no way home from " .. unit.place)
end

---@param position Position
---@param seat integer
---@return Unit[] units farthest from home first, then fleets, then by their provinces' English names
function winter.disband_order(position, seat)
  local units, distance = board.list(position.unit, seat), {}
  for _, unit in ipairs(units) do distance[unit] = distance_home(unit) end
  table.sort(units, function(a, b)
    if distance[a] ~= distance[b] then return distance[a] > distance[b] end
    if a.kind ~= b.kind then return a.kind == "F" end
    return names[a.province] < names[b.province]
  end)
  return units
end

---A power with no centre left loses every unit, and so has nothing to choose.
---@param position Position
---@return boolean
function winter.has_choices(position)
  for seat, centres in ipairs(board.centre_counts(position)) do
    if centres > 0 and board.adjustment(position, seat) ~= 0 then return true end
  end
  return false
end

---@param state Position
---@param orders Order[]
---@return Deed[]
function winter.adjust(state, orders)
  local deeds = {}
  ---@param unit Unit
  ---@param name "build"|"disband"
  ---@param result string
  local function carry_out(unit, name, result)
    local fact = name == "build" and board.fact(unit.seat, unit.kind, unit.place) or nil
    state.unit[provinces.of[unit.place]] = fact
    deeds[#deeds + 1] =
      { seat = unit.seat, kind = unit.kind, place = unit.place, name = name, result = result }
  end
  for _, order in ipairs(orders) do
    -- A correction of the position can leave a sheet with more orders than are due.
    local due = board.adjustment(state, order.seat)
    if order.name == "build" and due > 0 then
      local province = provinces.of[order.unit]
      local unit = { seat = order.seat, kind = order.kind, place = order.unit, province = province }
      carry_out(unit, "build", "ok")
    elseif order.name == "disband" and due < 0 then
      carry_out(assert(board.unit(order.unit, state.unit[order.unit])), "disband", "ok")
    end
  end
  for seat in ipairs(provinces.powers) do
    local owed = -board.adjustment(state, seat)
    local units = owed > 0 and winter.disband_order(state, seat) or {}
    for index = 1, owed do carry_out(units[index], "disband", "unordered") end
  end
  return deeds
end

return winter
