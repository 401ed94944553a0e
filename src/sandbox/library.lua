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
-- A program shares these libraries, and may change them.
local find_in, format, gsub = string.find, string.format, string.gsub
local min, move, pack, unpack = math.min, table.move, table.pack, table.unpack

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
  local values = pack(...)
  for index = 1, values.n do
    if ADDRESSED[type(values[index])] then values[index] = type(values[index]) end
  end
  if find_in(gsub(pattern, "%%%%", ""), "%%[-%d]*p") then error("%p has no fixed result") end
  return format(pattern, unpack(values, 1, values.n))
end

---@param one any
---@param other any
---@return boolean
local function is_smaller(one, other) return one < other end

-- A merge sort. Lua's own picks its pivots by the clock, which shows in the order of equal items,
-- and in all that a comparison by chance does.
---@param list any[]
---@param is_less? fun(one: any, other: any): boolean
local function stable_sort(list, is_less)
  is_less = is_less or is_smaller
  local count, width, lefts = #list, 1, {}
  while width < count do
    for start = 1, count - width, 2 * width do
      local left, right, last = 1, start + width, min(start + 2 * width - 1, count)
      move(list, start, right - 1, 1, lefts)
      for place = start, last do
        -- The second call keeps equal items in order under a comparison such as <= too.
        if right <= last and is_less(list[right], lefts[left]) and not is_less(lefts[left], list[right]) then
          list[place], right = list[right], right + 1
        else
          list[place], left = lefts[left], left + 1
          if left > width then break end
        end
      end
    end
    width = 2 * width
  end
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
    if copy and type(key) == "string" and find_in(key, "^__") then copy[key] = value end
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

  local is_loading, loaded = true, {}
  globals.require = loader(function(name)
    if not is_loading then error("require works only at the top of a file") end
    return natives.load_file(name .. ".lua", globals) or error("there is no " .. name .. ".lua")
  end, loaded)

  local result = natives.blame(assert(natives.load_file(first, globals)))()
  -- This also frees whatever only loading needed, which each job would have to copy.
  for name in next, loaded do loaded[name] = nil end
  is_loading = false
  return result
end

rawset(_G, "require", loader(function(name)
  return natives.load_asset(entry:match(".*/") .. name .. ".lua")
end, { sandbox = sandbox }))

return natives.load_asset(entry)()
