-- Seats take turns to search a grid for each other's hidden camps.
local board = hexes(4, 3)

local function unsearched(view)
  local cells = {}
  for _, name in ipairs(board.names) do
    if not view.searched[name] then cells[#cells + 1] = name end
  end
  return cells, "{Given} has been searched already."
end

return {
  title = "Ambush",
  summary = "Find the other camps before yours is found.",
  players = { 2, 4 },
  turns = true,
  shown = { ["searched CELL"] = "all", ["camp SEAT"] = "SEAT" },
  blanks = { CELL = board.names },
  orders = { { "search CELL", label = "A search of one cell", cell = unsearched } },
  words = { ru = { search = "искать", Ambush = "Засада" }, pl = { search = "szukaj", CELL = "POLE" } },

  start = function(state)
    local cells = shuffle(table.move(board.names, 1, #board.names, 1, {}))
    for seat = 1, state.seats do
      state.camp[seat] = cells[seat]
      tell(seat, "Your camp is at {cell}.", { cell = cells[seat] })
    end
  end,

  resolve = function(state, orders)
    for _, order in ipairs(orders) do
      state.searched[order.cell] = order.seat
      tell("all", "{Who} played {order}.", { who = player(order.seat), order = spelt(order) })
    end
    local left = {}
    state.out = {}
    for seat, cell in pairs(state.camp) do table.insert(state.searched[cell] and state.out or left, seat) end
    if #left < 2 then state.winners = left end
  end,

  draw = function(view)
    local map = picture("The valley", board.width, board.height)
    map:regions(board, function(cell)
      local searcher = view.searched[cell.name]
      return { fill = searcher and "pale " .. hue(searcher) or "panel", stroke = "line" }
    end)
    for _, cell in ipairs(board) do map:text(cell.x, cell.y + 45, cell.name, { ink = "muted" }) end
    for seat, name in pairs(view.camp) do map:circle(board.at[name].x, board.at[name].y, 25, { fill = hue(seat) }) end
    return map
  end,
}
