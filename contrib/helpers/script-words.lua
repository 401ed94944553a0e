-- Usage: lua5.4 contrib/helpers/script-words.lua FOLDER LANGUAGE...
--
-- Prints what is wrong with the translations of the game in FOLDER. It reads the source, so that it
-- finds the words that play seldom reaches too. contrib/check-translations runs it.

local folder = assert(arg[1], "usage: script-words.lua FOLDER LANGUAGE...")
local PLURAL_FORMS = 3

---@type table<string, true> the English that players read
local needed = {}
---@type table<string, true> every string and word in the source, besides files of translations
local present = {}
---@type table<string|table, true> each language's table, and the strings in it
local is_translation = {}

---@param words any
local function need(words)
  if type(words) == "string" and words:gsub("%b{}", ""):find("%a") then needed[words] = true end
end

---Needs what is given to `text` or `tell`, and any other string that looks like a sentence.
---@param source string
local function scan(source)
  local strings = {}
  local bare = ("\n" .. source):gsub("\n%s*%-%-[^\n]*", ""):gsub("\\z%s*", ""):gsub('\\"', "\\034")
  local code = bare:gsub('"[^"\n]*"', function(literal)
    strings[#strings + 1] = assert(load("return " .. literal))()
    return "§" .. #strings .. "§"
  end)
  for _, call in ipairs { "%f[%w]text%s*%(?%s*", "%f[%w]tell%([^,\n]*,%s*", "%f[%w]tell%(%b{},%s*" } do
    for number in code:gmatch(call .. "§(%d+)") do need(strings[tonumber(number)]) end
  end
  for number in code:gmatch("§(%d+)§") do
    local literal = strings[tonumber(number)]
    if literal:find("^[%u{].* .*[.!?]$") and not is_translation[literal] then need(literal) end
    present[literal] = true
    for word in literal:gmatch("[%w-]+") do present[word] = true end
  end
end

local environment, modules, sources = setmetatable({}, { __index = _G }), {}, {}

---@param name string
---@return any
function environment.require(name)
  if not modules[name] then
    local path = ("%s/%s.lua"):format(folder, name)
    sources[name] = assert(io.open(path)):read("a")
    modules[name] = assert(loadfile(path, "t", environment))()
  end
  return modules[name]
end

for _, name in ipairs { "text", "spelt", "range", "hue", "squares", "hexes" } do
  environment[name] = function() return {} end
end

local game = environment.require("game")

for _, translations in pairs(game.words or {}) do
  is_translation[translations] = true
  for _, forms in pairs(translations) do
    for _, form in ipairs(type(forms) == "table" and forms or { forms }) do is_translation[form] = true end
  end
end
for name, source in pairs(sources) do
  if not is_translation[modules[name]] then scan(source) end
end

need(game.title)
need(game.summary)
for _, field in ipairs { "seat_names", "primer", "names" } do
  for _, words in pairs(game[field] or {}) do need(words) end
end
for _, field in ipairs { "options", "orders" } do
  for _, each in ipairs(game[field] or {}) do
    need(each.label)
    need(each.help)
  end
end

---@param words string
---@return string
local function placeholders(words)
  local list, seen = {}, {}
  for name in words:gmatch("{([^}?]*)") do
    name = name:gsub("^%u", string.lower)
    if not seen[name] then list[#list + 1], seen[name] = "{" .. name .. "}", true end
  end
  table.sort(list)
  return table.concat(list, " ")
end

---@param english string
---@param translation string|string[]
---@return string?
local function fault_of(english, translation)
  if not needed[english] and not present[english] then return "is not in the script" end
  if type(translation) == "table" and #translation ~= PLURAL_FORMS then
    return ("needs %d plural forms"):format(PLURAL_FORMS)
  end
  for _, form in ipairs(type(translation) == "table" and translation or { translation }) do
    if form == "" then return "is not translated" end
    if placeholders(form) ~= placeholders(english) then
      return ("must use just [%s]"):format(placeholders(english))
    end
  end
end

local faults = {}
for _, code in ipairs { table.unpack(arg, 2) } do
  local translations = game.words and game.words[code] or {}
  for english in pairs(needed) do
    if not translations[english] then faults[#faults + 1] = ("%s: “%s” is missing"):format(code, english) end
  end
  for english, translation in pairs(translations) do
    local fault = fault_of(english, translation)
    faults[#faults + 1] = fault and ("%s: “%s” %s"):format(code, english, fault)
  end
end
table.sort(faults)
for _, fault in ipairs(faults) do print(fault) end
