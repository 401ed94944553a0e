-- Looks into a script for `turnpost game check`, and for the twins that it makes.

local judging = require "judging"
local patterns = require "patterns"
local sandbox = require "sandbox"
local search = require "search"
local values = require "values"

local audit = {}

--- "FILE:LINE" of the script's code that called the function that calls this.
---@return string?
function audit.caller()
  local _, place = pcall(error, "", 4)
  return not tostring(place):find("^host:") and tostring(place):match("^(.*): $") or nil
end

--- The words of each blank that can take this one.
---@param game Game
---@param word string
---@return string[]
function audit.fellow_values(game, word)
  local fellows = {}
  for _, kind in sandbox.pairs(game.blanks or {}) do
    if type(kind) == "table" and values.has(kind, word) then table.move(kind, 1, #kind, #fellows + 1, fellows) end
  end
  return fellows
end

--- For each pattern, its usage and perhaps an order that the seat could give by it now.
---@param judge Judge
---@return { usage: string, written: string, example: string? }[]
function audit.examples(judge)
  local list, wanted = {}, { most = 1, widest = 1000, is_random = true, fits_sheet = true }
  for index, pattern in ipairs(judge.patterns) do
    local order = judging.is_available(judge, pattern)
      and search.orders(judge, pattern, search.blank_order(judge, pattern), wanted)[1]
    local spelling = order and patterns.spell(pattern, order)
    local taken = spelling and judging.order(judge, spelling)
    list[index] = {
      usage = pattern.usage, written = pattern.declared[1],
      example = taken and taken.pattern == pattern and spelling or nil,
    }
  end
  return list
end

--- The parts that a call looks for in the view and does not find, even if it then fails.
---@param view table
---@param call function
---@return { part: string, place: string? }[]
function audit.missed_parts(view, call)
  local missed, is_listed = {}, {}

  ---@param part any
  ---@param place? string
  local function note(part, place)
    if type(part) ~= "string" or not place or is_listed[part] then return end
    missed[#missed + 1], is_listed[part] = { part = part, place = place }, true
  end

  for part, value in sandbox.pairs(view) do
    if type(value) == "table" and next(value) == nil then
      setmetatable(value, { __index = function() note(part, (audit.caller())) end })
    end
  end
  setmetatable(view, { __index = function(_, part) note(part, (audit.caller())) end })
  pcall(call)
  return missed
end

---@param forms string|string[]
---@return string the names of its values, sorted
local function placeholders(forms)
  local names, is_named = {}, {}
  if type(forms) == "table" then forms = table.concat(forms, " ") end
  for name in forms:gmatch("{([^}?]*)") do
    name = "{" .. name:sub(1, 1):lower() .. name:sub(2) .. "}"
    if not is_named[name] then names[#names + 1], is_named[name] = name, true end
  end
  table.sort(names)
  return table.concat(names, " ")
end

--- Each language of `words`, with the English whose translation has other values than it has.
---@param game Game
---@return { code: string, mismatched: string[] }[]
function audit.languages(game)
  local list = {}
  for code, translations in sandbox.pairs(game.words or {}) do
    local mismatched = {}
    for english, forms in sandbox.pairs(translations) do
      if placeholders(english) ~= placeholders(forms) then mismatched[#mismatched + 1] = english end
    end
    list[#list + 1] = { code = tostring(code), mismatched = mismatched }
  end
  return list
end

return audit
