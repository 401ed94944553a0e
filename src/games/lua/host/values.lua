-- The values that a blank can take: a list, or a range of whole numbers.

local values = {}

---@param from integer
---@param to integer
---@return Range
function values.range(from, to)
  local first, last = math.tointeger(from), math.tointeger(to)
  if not first or not last then error("range needs two whole numbers") end
  return { from = first, to = last }
end

---@param set Values
---@return integer
function values.count(set)
  return set.from and math.max(set.to - set.from + 1, 0) or #set
end

---@param set Values
---@param value any
---@return boolean
function values.has(set, value)
  if set.from then return math.type(value) == "integer" and value >= set.from and value <= set.to end
  for index = 1, #set do
    if set[index] == value then return true end
  end
  return false
end

--- A wide range is thinned out evenly, to `most` numbers.
---@param set Values
---@param most integer
---@return Value[]
function values.list(set, most)
  if not set.from then return table.move(set, 1, #set, 1, {}) end
  local list, count = {}, values.count(set)
  local kept = math.min(count, most)
  for index = 1, kept do
    list[index] = set.from + (count - 1) * (index - 1) // math.max(kept - 1, 1)
  end
  return list
end

---@generic T
---@param list T[]
---@return T[]
function values.shuffle(list)
  for index = #list, 2, -1 do
    local other = math.random(index)
    list[index], list[other] = list[other], list[index]
  end
  return list
end

---@generic T: table
---@param original T
---@return T
function values.copy(original)
  local copy = {}
  for key, value in next, original do copy[key] = value end
  return copy
end

return values
