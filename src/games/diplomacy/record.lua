-- Keeps the orders and results of the latest moves, and of the retreats and builds since.
--
-- `report N` is the Nth of those phases. It has `phase`, `year` and a line for each seat, as in
-- `report 1 3 = A par move bounced to:bur, F bre hold ok dislodged_by:pic destroyed`.
local provinces = require "provinces"

---What a unit was ordered to do, and what came of it.
---@class Deed
---@field seat integer
---@field kind Kind
---@field place string
---@field unit string? the place again, in what `read` returns
---@field name "hold"|"move"|"support"|"convoy"|"retreat"|"disband"|"build"
---@field result "ok"|"bounced"|"no-convoy"|"cut"|"void"|"unordered"
---@field from string? the province of the unit that it supported or convoyed
---@field to string?
---@field by_convoy boolean?
---@field dislodged_by string?
---@field destroyed boolean?

---@class Report
---@field phase string
---@field year integer
---@field orders Deed[]

local record = {}

-- Whether each order has `from` and `to`. A support may or may not have `to`.
local SHAPES = {
  hold = { from = false, to = false }, move = { from = false, to = true }, support = { from = true },
  convoy = { from = true, to = true }, retreat = { from = false, to = true },
  disband = { from = false, to = false }, build = { from = false, to = false },
}
local RESULTS = {
  ok = true, bounced = true, ["no-convoy"] = true, cut = true, void = true, unordered = true,
}
local DETAILS = { "from", "to", "by_convoy", "dislodged_by", "destroyed" }
local IS_FLAG = { from = false, to = false, by_convoy = true, dislodged_by = false, destroyed = true }

---@param deed Deed|Action
---@return string
local function spell(deed)
  local words = { deed.kind, deed.place, deed.name, deed.result }
  for _, key in ipairs(DETAILS) do
    if deed[key] then words[#words + 1] = IS_FLAG[key] and key or key .. ":" .. deed[key] end
  end
  return table.concat(words, " ")
end

---@param seat integer
---@param words string
---@return Deed? nothing if the words are not as `spell` writes them
local function parse(seat, words)
  local kind, place, name, result, details = words:match("^ ?([AF]) (%S+) (%S+) (%S+)(.*)$")
  local shape = SHAPES[name]
  if not (shape and RESULTS[result] and provinces.steps[kind][place]) then return nil end
  local deed = { seat = seat, kind = kind, place = place, unit = place, name = name, result = result }
  for key, value in details:gmatch(" ([^ :]*):?(%S*)") do
    local known = key == "to" and provinces.of or provinces.at
    if IS_FLAG[key] == nil or not (IS_FLAG[key] or known[value]) then return nil end
    deed[key] = IS_FLAG[key] or value
  end
  if shape.from ~= (deed.from ~= nil) or shape.to == (deed.to == nil) then return nil end
  return deed
end

---Adds the present phase. A phase of moves starts the record afresh.
---@param state Position
---@param deeds (Deed|Action)[]
function record.add(state, deeds)
  -- Only a corrected position can have more than three phases from one set of moves to the next.
  if state.phase:find("moves") or #state.report == 3 then state.report = {} end
  if #deeds == 0 then return end
  local report = { phase = state.phase, year = state.year }
  for _, deed in ipairs(deeds) do
    local line = report[deed.seat]
    report[deed.seat] = (line and line .. ", " or "") .. spell(deed)
  end
  state.report[#state.report + 1] = report
end

---@param line any
---@return boolean
function record.is_line(line)
  if type(line) ~= "string" then return false end
  for words in line:gmatch("[^,]+") do
    if not parse(1, words) then return false end
  end
  return true
end

---@param position Position
---@return Report[] oldest first
function record.read(position)
  local reports = {}
  for index, report in ipairs(position.report) do
    local deeds = {}
    for seat in ipairs(provinces.powers) do
      for words in (report[seat] or ""):gmatch("[^,]+") do deeds[#deeds + 1] = parse(seat, words) end
    end
    reports[index] = { phase = report.phase, year = report.year, orders = deeds }
  end
  return reports
end

return record
