-- A game in turns for the benchmark, with a board and a position about the size of Vorcept's.
local board = hexes(8, 8)

local function own(view)
  local cells = {}
  for cell, seat in pairs(view.piece) do cells[#cells + 1] = seat == view.seat and cell or nil end
  return cells
end

local function free(view, order)
  local cells = {}
  for _, cell in ipairs(board.at[order.from].neighbours) do
    cells[#cells + 1] = not view.piece[cell] and cell or nil
  end
  return cells
end

return {
  title = "Race",
  players = 2,
  turns = true,
  shown = { ["piece CELL"] = "all", steps = "all" },
  blanks = { FROM = board.names, TO = board.names },
  orders = { { "FROM - TO", from = own, to = free, direct = true } },
  start = function(state)
    state.steps = 0
    for index = 1, 12 do state.piece[board.names[index]], state.piece[board.names[65 - index]] = 1, 2 end
  end,
  resolve = function(state, orders)
    for _, order in ipairs(orders) do
      state.piece[order.from], state.piece[order.to], state.steps = nil, order.seat, state.steps + 1
      tell("all", "{Who} played {order}.", { who = player(order.seat), order = spelt(order) })
    end
  end,
}
