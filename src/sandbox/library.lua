-- Makes the globals that an untrusted program gets, and then runs the trusted entry file.
-- Whatever could differ between two runs is left out or replaced.

---@class Natives
---@field pairs function in the fixed order
---@field next function
---@field draw_below fun(bound: integer): integer from 0
---@field fold fun(text: string): string in lower case, without accents
---@field blame fun(called: function): function names it for failures that have no line
---@field load_asset fun(path: string): function
---@field load_file fun(name: string, globals: table): function?

---@type Natives, string, string
local natives, entry, first = ...
local format, sort = string.format, table.sort

local ADDRESSED = { table = true, ["function"] = true }

---@param value any
---@return string
local function plain_tostring(value)
  return ADDRESSED[type(value)] and type(value) or tostring(value)
end

---@param pattern string
---@param ... any
---@return string
local function plain_format(pattern, ...)
  local values = table.pack(...)
  for index = 1, values.n do
    if ADDRESSED[type(values[index])] then values[index] = type(values[index]) end
  end
  if pattern:gsub("%%%%", ""):find("%%[-%d]*p") then error("%p has no fixed result") end
  return format(pattern, table.unpack(values, 1, values.n))
end

-- Lua's own sort picks its pivots by the clock, which shows in the order of equal items.
---@param list any[]
---@param is_less? fun(one: any, other: any): boolean
local function stable_sort(list, is_less)
  if not is_less then return sort(list) end
  local items, places = {}, {}
  for place = 1, #list do items[place], places[place] = list[place], place end
  sort(places, function(one, other)
    local before, after = is_less(items[one], items[other]), is_less(items[other], items[one])
    if (not before) == (not after) then return one < other end
    return before
  end)
  for place = 1, #places do list[place] = items[places[place]] end
end

---@param low? integer
---@param high? integer
---@return number
local function random(low, high)
  if not low then return natives.draw_below(1 << 31) / (1 << 31) end
  if not high then low, high = 1, low end
  return low + natives.draw_below(high - low + 1)
end

-- The metatable is copied, so that it cannot be made weak afterwards.
---@param subject table
---@param metatable? table
---@return table
local function set_plain_metatable(subject, metatable)
  local copy = metatable and {}
  for key, value in next, metatable or {} do
    if key == "__gc" or key == "__mode" then error(key .. " has no fixed result") end
    if copy and type(key) == "string" and key:sub(1, 2) == "__" then copy[key] = value end
  end
  return setmetatable(subject, copy)
end

for library, changes in pairs({
  [string] = { format = plain_format, dump = false },
  [table] = { sort = stable_sort },
  [math] = { random = random, randomseed = false },
}) do
  for name, replacement in pairs(changes) do library[name] = replacement or nil end
end

---@param find fun(name: string): function
---@param loaded table<string, any>
---@return fun(name: string): any
local function loader(find, loaded)
  return function(name)
    if loaded[name] == nil then loaded[name] = find(name)() or true end
    return loaded[name]
  end
end

---@class Sandbox
local sandbox = { fold = natives.fold, blame = natives.blame, pairs = natives.pairs }

--- Runs the program's first file, with these globals besides the standard ones.
---@param globals table<string, any>
---@return any
function sandbox.run(globals)
  for name in ("assert error ipairs select tonumber type math string table utf8"):gmatch("%S+") do
    globals[name] = _G[name]
  end
  globals.pairs, globals.next = natives.pairs, natives.next
  globals.tostring, globals.setmetatable = plain_tostring, set_plain_metatable

  local is_loading = true
  globals.require = loader(function(name)
    if not is_loading then error("require works only at the top of a file") end
    return natives.load_file(name .. ".lua", globals) or error("there is no " .. name .. ".lua")
  end, {})

  local result = natives.blame(assert(natives.load_file(first, globals)))()
  is_loading = false
  return result
end

rawset(_G, "require", loader(function(name)
  return natives.load_asset(entry:match(".*/") .. name .. ".lua")
end, { sandbox = sandbox }))

return natives.load_asset(entry)()
