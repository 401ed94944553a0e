-- Words the last phases' orders, and why those that failed did so.

local phases = require "phases"
local provinces = require "provinces"
local record = require "record"

local results = {}

---An order in the usual notation, which is the same in every language.
---@param order Deed
---@param kinds table<string, Kind> of the unit in each province
---@return string
local function notation(order, kinds)
  local unit, goal = order.kind .. " " .. order.unit, order.to and " - " .. order.to or ""
  if order.name == "hold" then return unit .. " H" end
  if not order.from then return unit .. goal end
  local helped = kinds[order.from] and kinds[order.from] .. " " .. order.from or order.from
  return unit .. (order.name == "support" and " S " or " C ") .. helped .. goal
end

---Where the units came from that tried to enter a province, or nil if none did.
---@param orders Deed[]
---@param id string
---@param counts fun(move: Deed): boolean
---@return string?
local function origins(orders, id, counts)
  local found = {}
  for _, move in ipairs(orders) do
    if not move.from and provinces.of[move.to] == id and move.result ~= "no-convoy" and counts(move) then
      found[#found + 1] = provinces.of[move.unit]
    end
  end
  return found[1] and table.concat(found, ", ")
end

---@type table<string, fun(order: Deed, orders: Deed[]): Words?>
local REASONS = {}

function REASONS.bounced(order, orders)
  local rivals = origins(orders, provinces.of[order.to], function(move) return move ~= order end)
  if rivals then return text("bounced, against {places}", { places = rivals }) end
  return text("bounced off the unit there")
end

function REASONS.cut(order, orders)
  local attackers = origins(orders, provinces.of[order.unit], function(move)
    return move.seat ~= order.seat and provinces.of[move.unit] ~= provinces.of[order.to]
  end)
  return attackers and text("cut from {places}", { places = attackers }) or text("support cut")
end

REASONS["no-convoy"] = function(order)
  return order.name == "move" and text("no convoy carried it") or text("carried nothing")
end

function REASONS.void() return text("that unit did something else") end

function REASONS.unordered() return text("no order") end

---@param order Deed
---@param phase Report
---@param kinds table<string, Kind>
---@return Words
local function outcome(order, phase, kinds)
  local notes, spelling = {}, notation(order, kinds)
  if order.name == "build" then notes[1] = text("built") end
  if REASONS[order.result] then notes[#notes + 1] = REASONS[order.result](order, phase.orders) end
  if order.dislodged_by then
    notes[#notes + 1] = text("dislodged from {place}", { place = order.dislodged_by })
  end
  if order.dislodged_by and order.destroyed then notes[#notes + 1] = text("destroyed, with nowhere to retreat") end
  if order.name == "disband" or (order.name == "retreat" and order.destroyed) then
    notes[#notes + 1] = text("disbanded")
  end
  if not notes[1] then return text("{plain}", { plain = spelling }) end
  return text("{order} ({notes})", { order = spelling, notes = notes })
end

---A section for each phase since the last moves, with a row for each power that had orders.
---@param view Position
---@return Section[]
function results.sections(view)
  local sections = {}
  for i, phase in ipairs(record.read(view)) do
    local kinds, by_seat = {}, {}
    for _, order in ipairs(phase.orders) do kinds[provinces.of[order.unit]] = order.kind end
    for _, order in ipairs(phase.orders) do
      by_seat[order.seat] = by_seat[order.seat] or {}
      table.insert(by_seat[order.seat], outcome(order, phase, kinds))
    end
    sections[i] = { text("Results: {phase}", { phase = phases.title(phase.phase, phase.year) }) }
    for seat, outcomes in pairs(by_seat) do
      table.insert(sections[i], { text(provinces.powers[seat]), outcomes })
    end
  end
  return sections
end

return results
