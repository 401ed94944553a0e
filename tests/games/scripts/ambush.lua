-- Seats take turns to search a grid for each other's hidden camps.
local board = hexes(8, 7)

local function unsearched(view)
  local cells = {}
  for _, name in ipairs(board.names) do
    if not view.searched[name] then cells[#cells + 1] = name end
  end
  return cells, "{Given} has been searched already."
end

return {
  title = "Ambush",
  summary = "Find a camp of each other seat before one of yours is found.",
  players = { 2, 4 },
  turns = true,
  shown = { ["searched CELL"] = "all", ["camp SEAT"] = "SEAT" },
  blanks = { CELL = board.names },
  orders = { { "search CELL", label = "A search of one cell", cell = unsearched } },
  words = { ru = { search = "искать", Ambush = "Засада" }, pl = { search = "szukaj", CELL = "POLE" } },

  start = function(state)
    local cells = shuffle(table.move(board.names, 1, #board.names, 1, {}))
    for seat = 1, state.seats do
      state.camp[seat] = { cells[2 * seat - 1], cells[2 * seat] }
      tell(seat, "Your camps are at {cells}.", { cells = table.concat(state.camp[seat], ", ") })
    end
  end,

  resolve = function(state, orders)
    for _, order in ipairs(orders) do
      state.searched[order.cell] = order.seat
      tell("all", "{Who} played {order}.", { who = player(order.seat), order = spelt(order) })
      for seat, cells in pairs(state.camp) do
        if cells[1] == order.cell or cells[2] == order.cell then
          state.camp[seat] = nil
          table.insert(state.out, seat)
          tell("all", "Somebody has found a camp.")
        end
      end
    end
    local left = {}
    for seat in pairs(state.camp) do left[#left + 1] = seat end
    if #left < 2 then state.winners = left end
  end,

  draw = function(view)
    local map = picture("The valley", board.width, board.height)
    map:regions(board, function(cell)
      local searcher = view.searched[cell.name]
      return { fill = searcher and "pale " .. hue(searcher) or "panel", stroke = "line" }
    end)
    for _, cell in ipairs(board) do map:text(cell.x, cell.y + 18, cell.name, { ink = "muted" }) end
    for seat, cells in pairs(view.camp) do
      for _, name in ipairs(cells) do map:circle(board.at[name].x, board.at[name].y - 14, 14, { fill = hue(seat) }) end
    end
    return map
  end,
}
