-- A player for an empty seat. It neither talks nor keeps alliances.
local board = require "board"
local outlook = require "bot_outlook"
local plan_moves = require "bot_moves"
local provinces = require "provinces"

local QUIET_YEARS_TO_DRAW, LATE_YEAR = 3, 1930
local FLEET_SHARES = { 0.15, 0.65, 0.4, 0.3, 0.5, 0.3, 0.4 } -- of each power's units

---@param seen Outlook
---@param kind Kind
---@param place string
---@return number
local function worth(seen, kind, place)
  local id = provinces.of[place]
  return seen.pull[kind][place] + (seen.prize[id] or 0) + 0.5 * (seen.stake[id] or 0)
end

---@param view Position
---@param seen Outlook
---@return string[]
local function retreats(view, seen)
  local orders, taken = {}, {}
  for index, unit in ipairs(board.list(view.dislodged, view.seat)) do
    local best
    for _, place in ipairs(board.retreats(view, unit.province)) do
      if not taken[provinces.of[place]]
        and (not best or worth(seen, unit.kind, place) > worth(seen, unit.kind, best)) then
        best = place
      end
    end
    if best then taken[provinces.of[best]] = true end
    orders[index] = best and unit.province .. " - " .. best or "disband " .. unit.province
  end
  return orders
end

---@param view Position
---@param seen Outlook
---@param due integer
---@return string[]
local function builds(view, seen, due)
  local orders, taken, fleets = {}, {}, 0
  for _, unit in ipairs(seen.mine) do fleets = fleets + (unit.kind == "F" and 1 or 0) end
  for index = 1, due do
    local want_of_fleets = FLEET_SHARES[view.seat] - (fleets + 0.5) / (#seen.mine + index)
    local best, best_kind, best_score
    for _, id in ipairs(board.build_sites(view, view.seat)) do
      for _, kind in ipairs(taken[id] and {} or { "A", "F" }) do
        for _, place in ipairs(kind == "F" and provinces.at[id].coasts or { id }) do
          local score = provinces.steps[kind][place]
            and (1 + worth(seen, kind, place)) * (kind == "F" and 1 + 3 * want_of_fleets or 1)
          if score and (not best or score > best_score) then best, best_kind, best_score = place, kind, score end
        end
      end
    end
    taken[provinces.of[best]], fleets = true, fleets + (best_kind == "F" and 1 or 0)
    orders[index] = "build " .. best_kind .. " " .. best
  end
  return orders
end

---@param seen Outlook
---@param owed integer
---@return string[]
local function disbands(seen, owed)
  local orders = {}
  table.sort(seen.mine, function(a, b) return worth(seen, a.kind, a.place) < worth(seen, b.kind, b.place) end)
  for index = 1, owed do orders[index] = "disband " .. seen.mine[index].province end
  return orders
end

---@param view Position
---@return string[]
return function(view)
  local seen, stage = outlook.of(view), board.stage(view)
  if stage == "retreats" then return retreats(view, seen) end
  -- It may take over a sheet that has builds or disbands on it already.
  local orders = #view.sheet > 0 and { "pass" } or {}
  local due = board.adjustment(view, view.seat)
  local chosen = stage == "moves" and plan_moves(seen) or due > 0 and builds(view, seen, due)
    or disbands(seen, -due)
  table.move(chosen, 1, #chosen, #orders + 1, orders)
  if stage == "moves" and ((view.quiet or 0) >= QUIET_YEARS_TO_DRAW or view.year >= LATE_YEAR) then
    orders[#orders + 1] = "draw"
  end
  return orders
end
