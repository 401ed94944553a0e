-- Gives a seat's standing orders the form of the record's, so that both are drawn and worded alike.

local board = require "board"
local provinces = require "provinces"

local NAMES = { move_by_convoy = "move", support_hold = "support", support_move = "support" }

local sheet = {}

---The units that take orders in this phase, by province.
---@param view Position
---@return table<string, Unit>
function sheet.units(view)
  return board.units(view.phase:find("retreats") and view.dislodged or view.unit)
end

---Leaves out the orders that concern no unit. The entries have no `result`.
---@param view Position
---@return Deed[]
function sheet.entries(view)
  local units, entries = sheet.units(view), {}
  for _, order in ipairs(view.sheet or {}) do
    local unit = order.name == "build" and { kind = order.kind, place = order.unit }
      or units[provinces.of[order.unit]]
    if unit then
      entries[#entries + 1] = {
        seat = view.seat, kind = unit.kind, unit = unit.place, name = NAMES[order.name] or order.name,
        from = order.from, to = order.to, by_convoy = order.name == "move_by_convoy",
      }
    end
  end
  return entries
end

return sheet
