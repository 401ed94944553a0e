-- Says why the rules could not go on from a position that a game master has edited. Units may
-- stand anywhere that suits their kind, whoever owns the centres.
local board = require "board"
local provinces = require "provinces"
local record = require "record"

local PHASES = {
  ["spring moves"] = true, ["spring retreats"] = true, ["fall moves"] = true,
  ["fall retreats"] = true, ["winter builds"] = true, over = true,
}
local OTHER_PARTS = {
  phase = true, year = true, report = true, quiet = true, ending = true,
  seats = true, options = true, out = true, winners = true,
}
local ENDINGS = { victory = true, draw = true, ["last year"] = true }

---@param value any
---@param least integer
---@param most integer
---@return boolean
local function is_between(value, least, most)
  return math.type(value) == "integer" and value >= least and value <= most
end

---@param value any
---@return boolean
local function is_year(value)
  return is_between(value, board.FIRST_YEAR, 1000000)
end

---@param id string
---@param fact any
---@return boolean
local function is_unit(id, fact)
  if type(fact) ~= "string" or not (fact:find("^[1-7] [AF]$") or fact:find("^[1-7] F %lc$")) then
    return false
  end
  local unit = assert(board.unit(id, fact))
  return provinces.steps[unit.kind][unit.place] ~= nil
end

---@type table<string, fun(id: string, value: any): boolean> the parts that have a fact by province
local BY_PROVINCE = {
  unit = is_unit,
  dislodged = is_unit,
  centre = function(id, seat) return provinces.at[id].centre and is_between(seat, 1, 7) end,
  attacker = function(_, from) return provinces.at[from] ~= nil end,
  standoff = function(_, value) return value == true end,
}

---@param reports table
---@return boolean
local function is_record(reports)
  for index, report in pairs(reports) do
    if not is_between(index, 1, 3) or (index > 1 and not reports[index - 1]) or type(report) ~= "table"
      or not PHASES[report.phase] or report.phase == "over" or not is_year(report.year) then
      return false
    end
    for key, line in pairs(report) do
      if key ~= "phase" and key ~= "year" and not (is_between(key, 1, 7) and record.is_line(line)) then
        return false
      end
    end
  end
  return true
end

---@param state Position
---@return table?
local function why_not_on_board(state)
  for part in pairs(state) do
    if not (BY_PROVINCE[part] or OTHER_PARTS[part]) then
      return text("The fact “{fact}” does not fit the board.", { fact = part })
    end
  end
  for part, fits in pairs(BY_PROVINCE) do
    for id, value in pairs(state[part]) do
      if not (provinces.at[id] and fits(id, value)) then
        local values = { fact = part .. " " .. id }
        if fits ~= is_unit then return text("The fact “{fact}” does not fit the board.", values) end
        return text(
          "The fact “{fact}” needs a province, a seat and a unit that can stand there, as in “unit \z
          par = 3 A” or “unit stp = 6 F sc”.",
          values)
      end
    end
  end
  return nil
end

---@param state Position
---@return table?
return function(state)
  if not PHASES[state.phase] then
    return text("The phase must be one of: {phases}.",
      { phases = "spring moves, spring retreats, fall moves, fall retreats, winter builds" })
  end
  if not is_year(state.year) then return text("The year must be 1901 or later.") end
  local fault = why_not_on_board(state)
  if fault then return fault end
  if next(state.dislodged) and board.stage(state) ~= "retreats" and state.phase ~= "over" then
    return text("Units can be dislodged only in a phase of retreats.")
  end
  local misfit = not is_record(state.report) and "report"
    or state.quiet ~= nil and not is_between(state.quiet, 0, 1000000) and "quiet"
    or state.ending ~= nil and not ENDINGS[state.ending] and "ending"
  return misfit and text("The fact “{fact}” does not fit the board.", { fact = misfit }) or nil
end
