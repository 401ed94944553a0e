-- Turns the orders that a game declares into patterns, and spells orders by them.

local sandbox = require "sandbox"
local spellings = require "spellings"

---@class Part a fixed word, or a blank
---@field word? string
---@field blank? string its name, in capitals
---@field field? string and in small letters
---@field type? "number"|"seat"|"text"|"word"
---@field values? string[]
---@field spellings? Spellings
---@field choices? fun(view: table, order: Order): Values, Words?
---@field is_optional boolean

---@class Pattern
---@field number integer
---@field name string
---@field usage string
---@field parts Part[]
---@field blanks Part[] in the order in which they are settled
---@field leading integer how many of those come before the first fixed word
---@field opening? string the word that it starts with, if that tells it from chat
---@field text? Part
---@field slot_blank? Part
---@field declared OrderDeclaration
---@field main? Pattern if this is only another way to type that one
---@field also Pattern[] those other ways

local patterns = {}

local TYPES = { number = true, seat = true, text = true }
local TAKEN = " name seat also label when tidy check slot clears afresh direct unlisted "

---@param game Game
---@param declared OrderDeclaration
---@param word string
---@param known table<any, Spellings> those made so far, which patterns share
---@return Part
local function part_of(game, declared, word, known)
  local bare = word:match("^%[(.+)%]$")
  local part = { is_optional = bare ~= nil }
  word = bare or word
  if not word:find("^%u[%u%d_]+$") and not (word:find("^%u$") and game.blanks and game.blanks[word]) then
    known[word] = known[word] or spellings.of_words(game, { word })
    part.word, part.spellings = word, known[word]
    return part
  end

  local kind = game.blanks and game.blanks[word]
  part.blank, part.field = word, word:lower()
  part.choices = declared[part.field]
  if TAKEN:find(" " .. part.field .. " ", 1, true) then
    error(("no blank can be called %s, since an order has a field of that name; try WHO or WHAT"):format(word))
  elseif part.choices and type(part.choices) ~= "function" then
    error(('in the order "%s", %s must be a function that returns the values'):format(declared[1], part.field))
  elseif type(kind) == "table" then
    known[kind] = known[kind] or spellings.of_words(game, kind)
    part.type, part.values, part.spellings = "word", kind, known[kind]
  elseif not TYPES[kind] then
    error(('blanks must say what %s is: "number", "seat", "text" or a list of words'):format(word))
  elseif kind == "number" and not part.choices then
    error(('the order "%s" needs a function %s, which gives a range'):format(declared[1], part.field))
  else
    part.type = kind
  end
  return part
end

---@param pattern Pattern
local function order_blanks(pattern)
  local has_word, seen = false, {}
  for _, wanted in ipairs({ false, true }) do
    for _, part in ipairs(pattern.parts) do
      has_word = has_word or (part.word ~= nil and not part.is_optional)
      if part.blank and part.is_optional == wanted then
        if seen[part.blank] then error(("%s has two blanks of one name"):format(pattern.usage)) end
        seen[part.blank] = true
        pattern.blanks[#pattern.blanks + 1] = part
        if not has_word and not wanted then pattern.leading = #pattern.blanks end
        if part.blank == pattern.declared.slot then pattern.slot_blank = part end
      end
    end
  end
  if type(pattern.declared.slot) == "function" then pattern.slot_blank = pattern.blanks[1] end
end

---@param game Game
---@param number integer
---@param declared OrderDeclaration
---@param written string
---@param known table<any, Spellings>
---@return Pattern
local function compile(game, number, declared, written, known)
  if type(written) ~= "string" or not written:find("[^%s:]") then
    error(("order %d must start with its pattern"):format(number))
  end

  local pattern = { number = number, declared = declared, parts = {}, blanks = {}, leading = 0, also = {} }
  local shown, name = {}, declared.name
  for word in written:gmatch("[^%s:]+") do
    local part = part_of(game, declared, word, known)
    if pattern.text then error(("text must come last in %s"):format(written)) end
    if part.type == "text" then
      pattern.text = part
    else
      pattern.parts[#pattern.parts + 1] = part
      if part.blank or not part.is_optional then shown[#shown + 1] = word end
    end
    name = name or (not part.is_optional and part.word or nil)
  end

  local first = pattern.parts[1]
  pattern.name = name or "move"
  pattern.usage = table.concat(shown, " ") .. (pattern.text and ": " .. pattern.text.blank or "")
  pattern.opening = first and not first.is_optional and (first.word or ""):match("^%l%l+$") or nil
  if not pattern.name:find("^[^%s=]+$") then error("an order's name must be one word") end
  if pattern.text and not pattern.opening then error("an order with text must start with a word") end
  return pattern
end

--- A misspelt field would otherwise be passed over, and with it a rule.
---@param game Game
---@param declared OrderDeclaration
local function check_fields(game, declared)
  for field in sandbox.pairs(declared) do
    local name = tostring(field)
    local is_blanks = game.blanks and game.blanks[name:upper()] and name == name:lower()
    if field ~= 1 and not is_blanks and not TAKEN:find(" " .. name .. " ", 1, true) then
      error(('the order "%s" has a field %s, which is no field of an order, nor a blank in small letters')
        :format(declared[1], name))
    end
  end
end

---@param game Game
---@return Pattern[]
function patterns.compile(game)
  local all, known, seen = {}, {}, {}
  for number, declared in ipairs(game.orders) do
    if type(declared) == "string" then declared = { declared } end
    if type(declared) ~= "table" then error(("order %d must be a pattern, or a table with one"):format(number)) end
    local pattern = compile(game, number, declared, declared[1], known)
    check_fields(game, declared)
    local stored_as = pattern.name .. " " .. pattern.usage
    if seen[stored_as] then error(("two orders are %s, so each needs its own name"):format(pattern.usage)) end
    seen[stored_as] = true
    order_blanks(pattern)
    if type(declared.also or {}) ~= "table" then error("also must be a list of patterns") end
    for index, written in ipairs(declared.also or {}) do
      pattern.also[index] = compile(game, number, declared, written, known)
      -- Only a whole order of this form is told from chat, since its first word may be a common one.
      pattern.also[index].main, pattern.also[index].opening = pattern, nil
    end
    all[number] = pattern
  end
  return all
end

--- Each pattern, followed by the other ways to type it.
---@param all Pattern[]
---@return Pattern[]
function patterns.forms(all)
  local forms = {}
  for _, pattern in ipairs(all) do
    forms[#forms + 1] = pattern
    table.move(pattern.also, 1, #pattern.also, #forms + 1, forms)
  end
  return forms
end

--- The order's words, in the one spelling that the record keeps. Its text is left out.
---@param pattern Pattern
---@param order Order
---@param seat_mark? string to put before each seat
---@return string[]
function patterns.words(pattern, order, seat_mark)
  local list = {}
  for _, part in ipairs(pattern.parts) do
    if part.blank then
      local value = order[part.field]
      if part.type == "number" or part.type == "seat" then value = math.tointeger(value) end
      if not value then return {} end
      list[#list + 1] = (part.type == "seat" and seat_mark or "") .. value
    elseif not part.is_optional then
      list[#list + 1] = part.word
    end
  end
  return list
end

---@param pattern Pattern
---@param order Order
---@param seat_mark? string
---@return string
function patterns.spell(pattern, order, seat_mark)
  local spelling = table.concat(patterns.words(pattern, order, seat_mark), " ")
  return pattern.text and spelling .. ": " .. order[pattern.text.field] or spelling
end

--- Reads back what `spell` wrote, or gives nil.
---@param pattern Pattern
---@param spelling string
---@param seat integer
---@return Order?
function patterns.recall(pattern, spelling, seat)
  local order = { name = pattern.name, seat = seat }
  if pattern.text then
    spelling, order[pattern.text.field] = spelling:match("^([^:]*): (.*)$")
    if not spelling then return nil end
  end
  local next_word = spelling:gmatch("%S+")
  for _, part in ipairs(pattern.parts) do
    if part.blank then
      local word = next_word()
      order[part.field] = part.type == "word" and word or math.tointeger(tonumber(word or ""))
      if not order[part.field] then return nil end
    elseif not part.is_optional and next_word() ~= part.word then
      return nil
    end
  end
  return not next_word() and order or nil
end

--- What an order replaces on a sheet.
---@param pattern Pattern
---@param order Order
---@return Value
function patterns.slot(pattern, order)
  local slot = pattern.declared.slot
  if type(slot) == "function" then return slot(order) end
  if pattern.slot_blank then return order[pattern.slot_blank.field] end
  return slot or pattern.name
end

return patterns
