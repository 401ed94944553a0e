-- Gathers the translations, and adds the Russian and Polish ways to type things to the synonyms.

local names = require "names"
local provinces = require "provinces"
local synonyms = require "synonyms"

---@class Typing how one language spells orders; each value is a list of phrases as `expand` takes it
---@field words table<string, string>
---@field coasts table<string, string> the first phrase of each is shown
---@field places table<string, string> likewise

local words = {
  en = {
    ["{power}: {n} centres"] = { "{power}: {n} centre", "{power}: {n} centres" },
    ["{n} centres: {places}"] = { "{n} centre: {places}", "{n} centres: {places}" },
    ["You must disband {n} units."] = { "You must disband {n} unit.", "You must disband {n} units." },
    ["You can build {n} units, in: {places}."] =
      { "You can build {n} unit, in: {places}.", "You can build {n} units, in: {places}." },
  },
  ru = require "words_ru",
  pl = require "words_pl",
}

---Makes "Rzym", "rzymu" and "rzymie" of "Rzym, rzym|u|ie".
---@param phrases string
---@return string[]
local function expand(phrases)
  local list = {}
  for stem, endings in phrases:gmatch(" ?([^,|]+)([^,]*)") do
    if endings == "" then list[#list + 1] = stem end
    for ending in endings:gmatch("|([^|]*)") do list[#list + 1] = stem .. ending end
  end
  return list
end

---@param word string
---@param phrases string[]
local function allow(word, phrases)
  synonyms[word] = synonyms[word] or {}
  table.move(phrases, 1, #phrases, #synonyms[word] + 1, synonyms[word])
end

---@param translations table<string, string|string[]>
---@param typing Typing
local function add_language(translations, typing)
  for word, phrases in pairs(typing.words) do allow(word, expand(phrases)) end
  for _, phrases in pairs(typing.coasts) do allow("coast", expand(phrases)) end
  for _, id in ipairs(provinces.ids) do
    local forms = expand(typing.places[id])
    translations[names[id]] = forms[1]
    allow(id, forms)
    for _, coast in ipairs(provinces.at[id].coasts or {}) do
      local sides = expand(typing.coasts[coast:sub(5)])
      translations[names[coast]] = ("%s (%s)"):format(forms[1], sides[1])
      for _, side in ipairs(sides) do
        allow(coast, { id .. " " .. side })
        for _, form in ipairs(forms) do allow(coast, { form .. " " .. side, side .. " " .. form }) end
      end
    end
  end
end

add_language(words.ru, require "typing_ru")
add_language(words.pl, require "typing_pl")

return { words = words, synonyms = synonyms }
