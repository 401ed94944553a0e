-- A sound game that spoils its own results. Each three bytes of the tape name a function, a place
-- in its result and the value to put there.
local ring, wide = {}, { "x" }
ring[1], ring.values, ring.english = ring, ring, "{values}"
for _ = 1, 30 do wide = { wide, wide, wide } end

local ODD = {
  false, true, 0, -1, 1, 2, 3, 101, 1001, 0.5, 1e9, 1e300, math.huge, math.mininteger, "", " ", "all",
  "a\0b", "\255", "a\nb = c", "{", "{n?", "{N}", "pale ", "<b>", ("w"):rep(300000), "over", "circle",
  "nick", "words", "spot", "box", {}, { {} }, { 1 }, { "a", "b" }, { from = 1, to = 1 << 40 },
  { seats = "all" }, { seats = {} }, { orders = "@0 @9999 @" }, { id = "script.fact" }, { english = 1 },
  ring, wide, tostring, setmetatable({}, { __index = function() return ring end, __len = error }),
}

local function places(value, found)
  for key, part in pairs(value) do
    found[#found + 1] = { value, key }
    if type(part) == "table" then places(part, found) end
  end
  return found
end

local function spoil(source, number, result)
  local holder = { result }
  local all = places(holder, {})
  for which, where, what in source.tape:gmatch("(%x%x)(%x%x)(%x%x)") do
    if tonumber(which, 16) % 12 == number then
      local place = all[tonumber(where, 16) % #all + 1]
      place[1][place[2]] = ODD[tonumber(what, 16) % (#ODD + 1)]
    end
  end
  return holder[1]
end

local function sentence()
  return text("{Who} {n} {list} {order}", { who = player(1), n = 2, list = { text("a") }, order = spelt("go") })
end

return {
  players = 2,
  shown = {
    tape = "all",
    ["card ID"] = function(state) return spoil(state, 0, { 1 }) end,
  },
  blanks = { CELL = { "a1", "b1" }, SUM = "number" },
  orders = {
    { "go CELL SUM",
      cell = function(view) return spoil(view, 1, { "a1", "b1" }) end,
      sum = function(view) return spoil(view, 2, range(1, 3)), sentence() end,
      check = function(view, order) return order.sum == 2 and spoil(view, 3, sentence()) end },
  },
  start = function(state) state.tape, state.card[1] = "x", "ace" end,
  resolve = function(state)
    local parts = spoil(state, 4, { card = { 1, { "a" } }, out = { 2 }, winners = false, phase = "two", own = 1 })
    for name, part in pairs(parts) do state[name] = part end
    tell(table.unpack(spoil(state, 5, { { 1, 2 }, sentence() })))
  end,
  awaited = function(view) return spoil(view, 6, { 1, 2 }) end,
  team = function(view) return spoil(view, 7, { 2 }) end,
  bot = function(view) return spoil(view, 8, { "go a1 1" }) end,
  secrets = function(view) return spoil(view, 9, { sentence(), "b" }) end,
  describe = function(view)
    return spoil(view, 10, { title = "T", task = sentence(), position = { { "H", { "a", sentence() }, { "b" } } } })
  end,
  draw = function(view)
    local drawn = picture("P", 700, 100)
    drawn:map(0, 90, 20)
    drawn:circle(1, 2, 3, { fill = "pale red", width = 1 })
    drawn:box(1, 2, 3, 4, { radius = 1 })
    drawn:arrow(1, 2, 3, 4)
    drawn:regions({ { name = "a1", corners = { 0, 0, 9, 0, 9, 9 } } })
    drawn:text(1, 2, view.card[1] or "", { size = 20, align = "left", room = 9 })
    drawn:text(1, 2, player(2))
    drawn:text(1, 2, text("a"))
    return spoil(view, 11, drawn)
  end,
}
