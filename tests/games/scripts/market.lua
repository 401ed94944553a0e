-- All at once, seats bid for lots, give coins away and leave notes. It has each kind of blank.
local function coins(view) return range(0, view.purse[view.seat]) end

local function others(view)
  local seats = {}
  for seat = 1, view.seats do seats[#seats + 1] = seat ~= view.seat and seat or nil end
  return seats
end

return {
  title = "Market",
  players = { 2, 5 },
  options = { { name = "days", default = 3, from = 1, to = 9, label = "Market days" } },
  shown = { day = "all", ["goods SEAT"] = "all", ["purse SEAT"] = "SEAT" },
  blanks = { AMOUNT = "number", LOT = { "salt", "silk" }, FRIEND = "seat", WORDS = "text" },
  names = { silk = "fine silk" },
  synonyms = { bid = { "offer", "ставлю" }, ["for"] = { "on", "за" }, salt = { "соль" }, note = { "remind me" } },
  orders = {
    { "bid AMOUNT for LOT", label = "A bid", amount = coins, slot = "LOT" },
    { "gift FRIEND AMOUNT", label = "A gift", friend = others, amount = coins },
    { "note: WORDS", label = "A note to yourself" },
  },
  words = {
    en = { ["{Who} paid {n} coins."] = { "{Who} paid {n} coin.", "{Who} paid {n} coins." } },
    pl = { ["{Who} paid {n} coins."] = { "{Who}: {n} moneta.", "{Who}: {n} monety.", "{Who}: {n} monet." } },
  },

  check_sheet = function(view, orders)
    local total = 0
    for _, order in ipairs(orders) do total = total + (order.amount or 0) end
    if total > view.purse[view.seat] then
      return text("That comes to {total}, which is too much.", { total = total })
    end
  end,

  start = function(state)
    state.day, state.tax = 1, math.random(2)
    for seat = 1, state.seats do state.purse[seat], state.goods[seat] = math.random(20, 30), 0 end
  end,

  resolve = function(state, orders)
    local best = {}
    for _, order in ipairs(orders) do
      if order.name == "gift" then
        state.purse[order.seat] = state.purse[order.seat] - order.amount
        state.purse[order.friend] = state.purse[order.friend] + order.amount
      elseif order.name == "note" then
        tell(order.seat, "Your note was: {note}", { note = order.words })
      elseif not best[order.lot] or order.amount > best[order.lot].amount then
        best[order.lot] = order
      end
    end
    for _, order in pairs(best) do
      state.purse[order.seat] = math.max(state.purse[order.seat] - order.amount - state.tax, 0)
      state.goods[order.seat] = state.goods[order.seat] + 1
      tell("all", "{Who} paid {n} coins.", { who = player(order.seat), n = order.amount })
    end
    state.day = state.day + 1
    if state.day <= state.options.days then return end
    state.winners = {}
    for seat, goods in ipairs(state.goods) do
      if goods == math.max(table.unpack(state.goods)) then table.insert(state.winners, seat) end
    end
  end,
}
