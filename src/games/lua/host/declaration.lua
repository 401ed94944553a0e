-- Checks the table that a script returns, and sums it up for src/games/lua/declaration.c.

local forms = require "forms"
local sandbox = require "sandbox"
local words = require "words"

local declaration = {}

local FIELDS = {
  title = "string", summary = "string", players = "number table", seat_names = "table",
  turns = "boolean", options = "table", settings = "string", primer = "table", rules = "string",
  shown = "table", blanks = "table", orders = "table", names = "table", synonyms = "table",
  words = "table", start = "function", resolve = "function", valid = "function",
  awaited = "function", team = "function", bot = "function", check_sheet = "function",
  complete = "function", describe = "function", secrets = "function", draw = "function",
}

---@param game any
function declaration.check(game)
  if type(game) ~= "table" then error("the file must end by returning the game's table") end
  for name, value in sandbox.pairs(game) do
    if not FIELDS[name] then error(("a game has no field called %s"):format(name)) end
    if not FIELDS[name]:find(type(value), 1, true) then
      error(("%s must be a %s"):format(name, FIELDS[name]:gsub(" ", " or a ")))
    end
  end
  for _, name in ipairs({ "orders", "start", "resolve" }) do
    if not game[name] then error(("the game needs %s"):format(name)) end
  end
  if type(game.players) == "table" and #game.players ~= 2 then
    error("players must be a number, or the least and the most, as in { 2, 6 }")
  end
  if #game.orders == 0 then error("orders must be a list, with at least one") end
end

--- Each entry of `shown`, in the order of the keys.
---@param game Game
---@return { key: string, audience: any, is_function: boolean }[]
function declaration.shown(game)
  local list = {}
  for key, audience in sandbox.pairs(game.shown or {}) do
    if type(key) ~= "string" or not key:find("^%l") then
      error('each key of shown must start with the name of a part of the state, as in score = "all"')
    end
    local is_own_word = type(audience) == "string" and audience:find("^%u")
      and (key .. " "):find(" " .. audience .. " ", 1, true)
    if type(audience) == "boolean" or (type(audience) == "string" and audience ~= "all" and not is_own_word) then
      error(('in shown, %s needs "all", seats, a function, or a word in capitals from its own key, as in '
        .. '["hand SEAT"] = "SEAT"'):format(key))
    end
    list[#list + 1] = { key = key, audience = audience, is_function = type(audience) == "function" }
  end
  return list
end

---@param all Pattern[]
---@return table[]
local function order_words(all)
  local list, by_word = {}, {}
  for _, pattern in ipairs(all) do
    local word, required = pattern.opening, 0
    if word then
      if not by_word[word] then
        by_word[word] = { word = word }
        list[#list + 1] = by_word[word]
      end
      local known = by_word[word]
      for _, part in ipairs(pattern.parts) do required = required + (part.is_optional and 0 or 1) end
      known.stands_alone = known.stands_alone or (required == 1 and not pattern.text)
      known.takes_text = known.takes_text or pattern.text ~= nil
    end
  end
  return list
end

--- The words and values as the record spells them.
---@param all Pattern[]
---@return string[]
local function own_words(all)
  local own, is_own = {}, {}
  for _, pattern in ipairs(all) do
    for _, part in ipairs(pattern.parts) do
      for _, word in ipairs(part.values or { part.word }) do
        if not is_own[word] then own[#own + 1], is_own[word] = word, true end
      end
    end
  end
  return own
end

---@param game Game
---@param all Pattern[]
---@return table
function declaration.summary(game, all)
  local players = game.players or { 2, 8 }
  local summary = { game = game, shown = declaration.shown(game), order_words = order_words(all), blanks = {} }
  summary.players = type(players) == "table" and players or { players, players }
  summary.own_words, summary.forms = own_words(all), forms.summary(all)
  summary.usages = {}
  for index, pattern in ipairs(all) do
    local usage, label = words.orders(pattern.usage), pattern.declared.label
    if type(label) == "string" then label = words.text(label) end
    summary.usages[index] =
      words.own(label and "script.rulebook.order" or "script.quoted", { it = usage, label = label })
    for _, blank in ipairs(pattern.blanks) do
      summary.names_seats = summary.names_seats or blank.type == "seat"
    end
  end
  for name in sandbox.pairs(game.blanks or {}) do table.insert(summary.blanks, name) end
  return summary
end

return declaration
