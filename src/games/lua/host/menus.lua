-- Offers a seat's legal orders as menus. The tables mirror those in src/games/api/view.h.

local judging = require "judging"
local patterns = require "patterns"
local search = require "search"
local values = require "values"
local words = require "words"

---@class Field
---@field label Words
---@field values { words: string, label: Words? }[]
---@field is_text? boolean

local menus = {}

local LONGEST_LIST = 200

---@param pattern Pattern
---@return Words
function menus.label(pattern)
  return pattern.declared.label or words.as_is(words.orders(pattern.usage))
end

--- The parts that `patterns.words` spells.
---@param pattern Pattern
---@return Part[]
local function spelt_parts(pattern)
  local parts = {}
  for _, part in ipairs(pattern.parts) do
    if part.blank or not part.is_optional then parts[#parts + 1] = part end
  end
  return parts
end

--- An entry of a list, for the parts of an order from `first` to `last`.
---@param judge Judge
---@param parts Part[]
---@param order table<string, Value> its blanks
---@param first integer
---@param last integer
---@return { words: string, label: Words? }
local function field_value(judge, parts, order, first, last)
  local spelt, label = {}, nil
  for index = first, last do
    local part = parts[index]
    local shown = part.blank and judging.label(judge, part, order[part.field])
      or words.as_is(words.orders(part.word))
    spelt[#spelt + 1] = part.word or ("%s"):format(order[part.field])
    label = label and words.own("script.pair", { one = label, other = shown }) or shown
  end
  return { words = table.concat(spelt, " "), label = label }
end

--- Where there are too many orders for one list, each blank gets its own, and not every mix is legal.
---@param judge Judge
---@param pattern Pattern
---@param orders Order[]
---@param first integer the first part that is open
---@return Field[]
local function field_for_each_blank(judge, pattern, orders, first)
  local parts, fields = spelt_parts(pattern), {}
  for index = first, #parts do
    local blank, last = parts[index], index
    if blank.blank then
      while parts[last + 1] and parts[last + 1].word do last = last + 1 end
      local field, seen = { label = words.as_is(words.orders(blank.blank)), values = {} }, {}
      local all = values.list(judging.choices(judge, blank, orders[1]), LONGEST_LIST)
      for _, order in ipairs(orders) do all[#all + 1] = order[blank.field] end
      table.insert(all, 1, orders[1][blank.field])
      for _, value in ipairs(all) do
        if not seen[value] then
          seen[value] = true
          table.insert(field.values, field_value(judge, parts, { [blank.field] = value }, index, last))
        end
      end
      fields[#fields + 1] = field
    end
  end
  return fields
end

---@param parts Part[]
---@param orders Order[]
---@param begun Order
---@return integer the first part in which the orders differ, or may
local function first_open(parts, orders, begun)
  for index, part in ipairs(parts) do
    if part.blank and begun[part.field] == nil then
      if #orders > LONGEST_LIST and not part.is_optional then return index end
      for _, order in ipairs(orders) do
        if order[part.field] ~= orders[1][part.field] then return index end
      end
    end
  end
  return #parts + 1
end

--- A blank gives way to its only value, and is left out if it follows from the others.
---@param judge Judge
---@param part Part
---@param orders Order[]
---@return string?
local function usage_word(judge, part, orders)
  if not part.blank then return part.word end
  if part.is_optional and #values.list(judging.choices(judge, part, orders[1]), 2) == 1 then return nil end
  for _, order in ipairs(orders) do
    if #orders > LONGEST_LIST or order[part.field] ~= orders[1][part.field] then return part.blank end
  end
  return tostring(orders[1][part.field])
end

---@param judge Judge
---@param pattern Pattern
---@param begun Order
---@return table?
local function choice_of(judge, pattern, begun)
  local wanted = { most = LONGEST_LIST + 1, widest = LONGEST_LIST, fits_sheet = true }
  local orders, parts, fields = search.orders(judge, pattern, begun, wanted), spelt_parts(pattern), {}
  if #orders == 0 then return nil end

  local first = first_open(parts, orders, begun)
  if #orders > LONGEST_LIST then
    fields = field_for_each_blank(judge, pattern, orders, first)
  elseif first <= #parts then
    fields[1] = { label = menus.label(pattern), values = {} }
    for index, order in ipairs(orders) do
      fields[1].values[index] = field_value(judge, parts, order, first, #parts)
    end
  end

  local opening = table.concat(patterns.words(pattern, orders[1]), " ", 1, first - 1)
  local usage = { first > 1 and opening or nil }
  for index = first, #parts do usage[#usage + 1] = usage_word(judge, parts[index], orders) end
  if pattern.text then
    fields[#fields + 1] = { label = words.as_is(words.orders(pattern.text.blank)), values = {}, is_text = true }
  end
  return {
    label = menus.label(pattern), opening = opening, fields = fields,
    usage = table.concat(usage, " ") .. (pattern.text and ": " .. pattern.text.blank or ""),
    example = patterns.spell(pattern, orders[(#orders + 1) // 2]),
  }
end

---@param judge Judge
---@return table[]
function menus.of(judge)
  local list = {}
  for _, slot in ipairs(search.slots(judge)) do
    local choices = {}
    for _, start in ipairs(slot.starts) do
      choices[#choices + 1] = choice_of(judge, start.pattern, start.order)
    end
    if #choices > 0 then
      local title = slot.blank and judging.label(judge, slot.blank, slot.value)
        or #choices == 1 and choices[1].label or words.own("script.menu")
      list[#list + 1] = { title = title, choices = choices }
    end
  end
  return list
end

return menus
