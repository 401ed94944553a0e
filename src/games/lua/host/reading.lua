-- Fits what a player typed to the patterns. It knows no position, so it judges nothing.

local spellings = require "spellings"
local values = require "values"

---@class Reading
---@field pattern Pattern
---@field order Order
---@field unknown? { part: Part, word: string? } the blank that did not fit

local reading = {}

local MOST_TOKENS, MOST_READINGS = 40, 50

---@param tokens string[]
---@param at integer
---@return integer?, integer the number there, and where it ends
local function number_at(tokens, at)
  local sign = tokens[at] == "-" and 1 or 0
  local digits = (tokens[at + sign] or ""):match("^%d+$")
  local number = digits and #digits < 16 and math.tointeger(tonumber(digits)) or nil
  return number and number * (1 - 2 * sign), at + sign + 1
end

---@param pattern Pattern
---@param tokens string[]
---@param found Reading[]
---@param is_lenient boolean one blank may then be any word, or be missing at the end
local function fit(pattern, tokens, found, is_lenient)
  local parts, order, unknown = pattern.parts, {}, nil
  local step

  ---@param index integer
  ---@param value? Value
  ---@param at integer
  local function take(index, value, at)
    local field = parts[index].field
    if field then order[field] = value end
    step(index + 1, at)
    if field then order[field] = nil end
  end

  ---@param index integer of the part
  ---@param at integer of the token
  function step(index, at)
    local part = parts[index]
    if not part then
      if at > #tokens and #found < MOST_READINGS then
        found[#found + 1] = { pattern = pattern, order = values.copy(order), unknown = unknown }
      end
      return
    end
    local known = part.spellings
    if known then
      local phrase
      for last = at, math.min(at + known.longest - 1, #tokens) do
        phrase = phrase and phrase .. " " .. tokens[last] or tokens[last]
        local meaning = known.meanings[phrase]
        if type(meaning) == "table" then
          for _, each in ipairs(meaning) do take(index, each, last + 1) end
        elseif meaning then
          take(index, meaning, last + 1)
        end
      end
    else
      local number, after = number_at(tokens, at)
      if number then take(index, number, after) end
    end
    if part.is_optional then
      step(index + 1, at)
    elseif is_lenient and part.blank and not unknown then
      unknown = { part = part, word = tokens[at] }
      step(index + 1, math.min(at, #tokens) + 1)
      unknown = nil
    end
  end

  step(1, 1)
end

--- Every way in which the patterns fit, in their order.
---@param all Pattern[] with their other forms, in which no slip is allowed
---@param typed string
---@param is_lenient boolean
---@return Reading[]
function reading.of(all, typed, is_lenient)
  local head, text = typed:match("^([^:]*):%s*(.*)$")
  local whole, found = spellings.tokens(typed), {}
  local before_text = head and spellings.tokens(head) or whole
  for _, pattern in ipairs(all) do
    local tokens, first = pattern.text and before_text or whole, #found + 1
    if #tokens <= MOST_TOKENS then fit(pattern, tokens, found, is_lenient and not pattern.main) end
    for index = first, #found do
      found[index].pattern = pattern.main or pattern
      found[index].order.name = found[index].pattern.name
      if pattern.text then found[index].order[pattern.text.field] = text end
    end
  end
  return found
end

return reading
