-- All the ways to type a word: itself, its name and its synonyms, in every language.

local sandbox = require "sandbox"

---@class Spellings
---@field longest integer the most tokens in any
---@field meanings table<string, string|string[]> by tokens with spaces between

local spellings = {}

--- Splits into words, numbers and single marks. Marks that never matter are dropped.
---@param typed string
---@return string[]
function spellings.tokens(typed)
  local plain = typed:find("[\128-\255]") and sandbox.fold(typed):gsub("→", "-") or typed:lower()
  local tokens = {}
  plain = plain:gsub("[-=]*>", "-"):gsub("[.,/()%[%]'\"_]", " "):gsub("%-+", "-"):gsub("%p", " %0 ")
  for token in plain:gmatch("%S+") do tokens[#tokens + 1] = token end
  return tokens
end

---@param game Game
---@param word string
---@return string[]
local function of_word(game, word)
  local name = game.names and game.names[word]
  local all = { word, name }
  for _, translations in sandbox.pairs(game.words or {}) do
    for _, english in ipairs({ word, name }) do
      if type(translations[english]) == "string" then all[#all + 1] = translations[english] end
    end
  end
  local synonyms = game.synonyms and game.synonyms[word] or {}
  return table.move(synonyms, 1, #synonyms, #all + 1, all)
end

---@param known Spellings
---@param phrase string
---@param word string
local function add(known, phrase, word)
  local earlier = known.meanings[phrase]
  if not earlier then
    known.meanings[phrase] = word
  elseif type(earlier) == "table" then
    if earlier[#earlier] ~= word then earlier[#earlier + 1] = word end
  elseif earlier ~= word then
    known.meanings[phrase] = { earlier, word }
  end
end

---@param game Game
---@param list string[]
---@return Spellings
function spellings.of_words(game, list)
  local known = { longest = 1, meanings = {} }
  for _, word in ipairs(list) do
    if type(word) ~= "string" or not word:find("^[^%s;:@]+$") then
      error(("the value %s of a blank must be a string of one word"):format(word))
    end
    for _, spelling in ipairs(of_word(game, word)) do
      local tokens = spellings.tokens(spelling)
      known.longest = math.max(known.longest, #tokens)
      local phrase = table.concat(tokens, " ")
      add(known, phrase, word)
      -- A hyphen that is inside a name can be left out.
      if spelling == (game.names and game.names[word]) then add(known, (phrase:gsub(" %- ", " ")), word) end
    end
  end
  return known
end

return spellings
