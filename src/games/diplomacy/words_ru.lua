-- All that the game says, in Russian. The provinces' names are in typing_ru.lua.

return {
  -- The words of orders, as they are shown. Letters such as A and S are the same everywhere.
  build = "построить",
  disband = "распустить",
  waive = "отказ",
  cancel = "отменить",
  draw = "ничья",
  others = "остальные",
  hold = "стоят",
  KIND = "ВИД",
  OTHER = "ВИД",
  UNIT = "ГДЕ",
  FROM = "ОТКУДА",
  TO = "КУДА",

  -- The game
  Diplomacy = "Дипломатия",
  ["Seven powers bargain and betray their way across the Europe of 1901, with no dice."] =
    "Семь держав делят Европу 1901 года: переговоры, союзы и предательства, и никаких кубиков.",
  ["Years to play"] = "Сколько лет играть",
  ["With 10, the most centres win after the fall of 1910. With 0, play goes on to a victory or a \z
    draw"] =
    "Если 10, то после осени 1910 года побеждает тот, у кого больше центров. Если 0, игра идёт до \z
      победы или ничьей",
  Austria = "Австрия",
  England = "Англия",
  France = "Франция",
  Germany = "Германия",
  Italy = "Италия",
  Russia = "Россия",
  Turkey = "Турция",

  -- The primer
  ["You lead one of seven powers. The first to own 18 of the 34 supply centres wins. Nobody gets \z
    far alone, so make deals with the others, but remember that no promise binds anyone."] =
    "Вы правите одной из семи держав. Побеждает тот, кто первым получит 18 из 34 центров \z
      снабжения. В одиночку далеко не уйти, так что договаривайтесь с другими, но помните: \z
      обещания никого не связывают.",
  ["Each spring and fall, everyone orders all their units in secret, and the orders are carried \z
    out together. Armies go by land, and fleets by sea and along coasts. One unit fits in a \z
    province. Write “A par - bur” to move to a neighbouring one, or “A par H” to stay. Full names \z
    work too."] =
    "Каждую весну и осень все тайно отдают приказы всем своим отрядам, и приказы исполняются \z
      одновременно. По суше ходят армии, по морям и вдоль берега — флоты. В провинции помещается \z
      один отряд. Напишите «A par - bur», чтобы перейти в соседнюю, или «A par H», чтобы стоять. \z
      Можно и по-русски: «Париж в Бургундию».",
  ["All units are equally strong, so two that want the same province both stay where they were. \z
    To break the tie, have another unit that could go there lend its strength: “A mar S A par - \z
    bur” supports that move, and “A mar S A bur” supports a unit that stays. An attack on the \z
    supporter cuts its support. The beaten unit is dislodged, and must retreat or disband."] =
    "Силы у всех отрядов равны, поэтому два отряда, идущие в одну провинцию, остаются на местах. \z
      Перевес даёт поддержка отряда, который сам мог бы туда пойти: «A mar S A par - bur» \z
      поддерживает ход, а «A mar S A bur» — стоящий отряд. Нападение на поддерживающего срывает \z
      поддержку. Побеждённый отряд выбит: он отступает или распускается.",
  ["Fleets at sea can carry an army from coast to coast. That takes an order for each, as in “A \z
    lon - nwy” with “F nth C A lon - nwy”."] =
    "В открытом море флоты могут перевезти армию с берега на берег. Приказ нужен каждому: «A lon \z
      - nwy» и «F nth C A lon - nwy».",
  ["After the fall, a centre with your unit in it becomes yours. In winter you build or disband \z
    until you have a unit for each centre, as in “build F bre”, “disband A par”. If all survivors send \z
    “draw” with the same moves, the game ends in a draw."] =
    "После осени центр, где стоит ваш отряд, становится вашим. Зимой вы строите или распускаете \z
      отряды, чтобы их стало столько же, сколько центров, например «построить F bre», «распустить A par». \z
      Если все уцелевшие пришлют «ничья» вместе с одним и тем же ходом, игра кончится вничью.",

  -- Phases and tasks
  ["Spring {year}, moves"] = "Весна {year}, ходы",
  ["Spring {year}, retreats"] = "Весна {year}, отступления",
  ["Fall {year}, moves"] = "Осень {year}, ходы",
  ["Fall {year}, retreats"] = "Осень {year}, отступления",
  ["Winter {year}, builds"] = "Зима {year}, постройки",
  ["The end, {year}"] = "После игры, {year}",
  ["Give each of your units an order ({units})."] = "Отдайте приказ каждому своему отряду ({units}).",
  ["Any unit without an order holds."] = "Отряд без приказа стоит на месте.",
  ["You must retreat or disband ({units})."] = "Нужно отвести или распустить ({units}).",
  ["Any dislodged unit without an order is disbanded."] =
    "Выбитый отряд без приказа будет распущен.",
  ["You can build {n} units, in: {places}."] = {
    "Вы можете построить {n} отряд. Где: {places}.",
    "Вы можете построить {n} отряда. Где: {places}.",
    "Вы можете построить {n} отрядов. Где: {places}.",
  },
  ["Any build that you do not order is lost for this year."] =
    "Без приказа в этом году ничего не будет построено.",
  ["You must disband {n} units."] = {
    "Нужно распустить {n} отряд.",
    "Нужно распустить {n} отряда.",
    "Нужно распустить {n} отрядов.",
  },
  ["Unless you choose, the units farthest from home are disbanded."] =
    "Если вы не выберете сами, будут распущены самые далёкие от дома отряды.",
  ["You have nothing to order in this phase."] = "В этой фазе от вас не нужно приказов.",
  ["Your units stay as they are."] = "Ваши отряды остаются на местах.",
  ["You play {power}. {task}"] = "Ваша держава — {power}. {task}",
  ["The game is over, with no winner."] = "Игра окончена, победителя нет.",
  ["The game is a draw between {who}."] = "Игра окончена вничью. Её делят: {who}.",
  ["The winner is {who}."] = "Победитель: {who}.",

  -- The position
  none = "нет",
  ["Your units and the places next to them"] = "Ваши отряды и соседние с ними провинции",
  ["Dislodged units, and where they can go"] = "Выбитые отряды и куда им можно отступить",
  ["This winter"] = "Этой зимой",
  ["can build {n}"] = "может построить: {n}",
  ["must disband {n}"] = "должна распустить: {n}",
  Units = "Отряды",
  ["Supply centres ({n} win)"] = "Центры снабжения (для победы нужно {n})",
  ["Supply centres ({n} win, or the most after {year})"] =
    "Центры снабжения (для победы нужно {n} или больше всех после {year} года)",
  ["{n} centres: {places}"] = {
    "{n} центр: {places}",
    "{n} центра: {places}",
    "{n} центров: {places}",
  },
  Neutral = "Ничьи",

  -- Results
  ["Results: {phase}"] = "Итоги: {phase}",
  ["bounced, against {places}"] = "не прошёл, соперник: {places}",
  ["bounced off the unit there"] = "не прошёл: провинцию удержали",
  ["cut from {places}"] = "сорвана атакой из {places}",
  ["support cut"] = "поддержка сорвана",
  ["no convoy carried it"] = "перевозка не состоялась",
  ["carried nothing"] = "никого не перевёз",
  ["that unit did something else"] = "тот отряд делал другое",
  ["no order"] = "без приказа",
  built = "постройка",
  ["dislodged from {place}"] = "отряд выбит атакой из {place}",
  ["destroyed, with nowhere to retreat"] = "уничтожен: отступать некуда",
  disbanded = "отряд распущен",
  ["{power} gains: {centres}."] = "{power} получает центры: {centres}.",
  ["{power} wins with {n} centres."] = "{power} побеждает. Центров: {n}.",
  ["The last year is over, and the most centres win."] =
    "Последний год окончен: побеждает тот, у кого больше центров.",
  ["{power} has no centres left, and is out of the game."] =
    "{power} остаётся без центров и выбывает из игры.",
  ["All the surviving powers have voted for a draw."] =
    "Уцелевшие державы единогласно выбрали ничью.",

  -- The map's key
  ["{power}: {n} centres"] = {
    "{power}: {n} центр",
    "{power}: {n} центра",
    "{power}: {n} центров",
  },
  ["Neutral centre"] = "Ничей центр",
  Army = "Армия",
  Fleet = "Флот",
  Support = "Поддержка",
  Convoy = "Конвой",
  ["Failed order"] = "Не удалось",
  Dislodged = "Отряд выбит",
  Built = "Отряд построен",
  Disbanded = "Отряд распущен",
  ["Told to hold"] = "Приказ стоять",
  Impassable = "Прохода нет",

  -- Menus
  Hold = "Стоять",
  Move = "Ход",
  ["Move by convoy"] = "Ход с конвоем",
  ["Support a unit in place"] = "Поддержать стоящий отряд",
  ["Support a move"] = "Поддержать ход",
  ["Convoy an army"] = "Перевезти армию",
  ["Hold with all other units"] = "Все прочие отряды на месте",
  Retreat = "Отступление",
  ["Give up a unit"] = "Роспуск отряда",
  ["Add a unit"] = "Новый отряд",
  ["No more builds"] = "Больше ничего не строить",
  ["Take back an order"] = "Отзыв приказа",
  ["Vote for a draw, in secret"] = "Тайно проголосовать за ничью",
  ["Take back your vote for a draw"] = "Снятие голоса за ничью",

  -- Refusals. Names cannot be inflected, so they stand in brackets or after a colon.
  ["{place} has two coasts. Say which one the fleet is to be on: {one} or {other}."] =
    "У провинции {place} два берега. Укажите, на каком будет флот: {one} или {other}.",
  ["That makes too many builds: you have {n}. To take back an earlier one, send “{cancel}”."] =
    "Слишком много построек: вам положено {n}. Чтобы отменить прежнюю, пришлите «{cancel}».",
  ["That makes too many disbands: you owe {n}. To take back an earlier one, send “{cancel}”."] =
    "Слишком много роспусков: нужно только {n}. Чтобы отменить прежний, пришлите «{cancel}».",
  ["You have no units on the board."] = "У вас нет отрядов на карте.",
  ["You have no unit in {given}. Your units are in: {choices}."] =
    "У вас нет отряда в провинции {given}. Ваши отряды: {choices}.",
  ["The fleet in {unit} cannot move to {given}. It can move to: {choices}."] =
    "Этот флот ({unit}) не может пойти в провинцию {given}. Ему доступны: {choices}.",
  ["The army in {unit} cannot reach {given}, by land or by the fleets now at sea. It can move to: \z
    {choices}."] =
    "Эта армия ({unit}) не попадёт в провинцию {given} ни по суше, ни с флотами, что сейчас в \z
      море. Ей доступны: {choices}.",
  ["The unit in {unit} cannot be convoyed. That takes an army on a coast, and a fleet in a sea \z
    beside it."] =
    "Этот отряд ({unit}) нельзя перевезти. Для этого нужны армия на берегу и флот в соседнем море.",
  ["The fleets now at sea cannot carry the army in {unit} to {given}. They can carry it to: \z
    {choices}."] =
    "Те флоты, что сейчас в море, не довезут эту армию ({unit}) до провинции {given}. Им \z
      доступны: {choices}.",
  ["The unit in {unit} can support only where it could move, and no unit stands there. To support \z
    a move, name both its ends."] =
    "Этот отряд ({unit}) поддерживает только там, куда мог бы пойти, а там никто не стоит. Чтобы \z
      поддержать ход, укажите, откуда он и куда.",
  ["The unit in {unit} can support only another unit that stands where it could move, so not \z
    {given}. It can support: {choices}."] =
    "Этот отряд ({unit}) может поддержать только другой отряд, стоящий там, куда он сам мог бы \z
      пойти. Провинция {given} не подходит. Подходят: {choices}.",
  ["There is no other unit in {given} to support."] =
    "В провинции {given} нет другого отряда, который можно поддержать.",
  ["The unit in {unit} cannot support any move from {from}, since there is no province that both \z
    units can reach."] =
    "Этот отряд ({unit}) не может поддержать ход из провинции {from}: нет провинции, доступной обоим.",
  ["The unit in {unit} cannot support a move from {from} to {given}, since both units must be \z
    able to go there. Both can reach: {choices}."] =
    "Этот отряд ({unit}) не может поддержать ход {from} — {given}: цель должна быть доступна \z
      обоим отрядам. Обоим доступны: {choices}.",
  ["Only a fleet at sea can convoy, and you have none."] =
    "Перевозить может только флот в море, а у вас такого нет.",
  ["Only a fleet of yours at sea can convoy, so not {given}. Yours are in: {choices}."] =
    "Перевозить может только ваш флот в море, так что {given} не подходит. Ваши флоты в море: \z
      {choices}.",
  ["Only an army on a coast can be convoyed, and there is none in {given}."] =
    "Перевозят только армию на берегу, а в провинции {given} такой нет.",
  ["No chain of fleets at sea joins {from} to the fleet in {unit}."] =
    "Никакая цепочка флотов в море не связывает провинцию {from} с этим флотом ({unit}).",
  ["The fleet in {unit} cannot help to carry the army in {from} to {given}. It can help to carry \z
    it to: {choices}."] =
    "Этот флот ({unit}) не поможет перевезти армию по пути {from} — {given}. С его помощью \z
      доступны: {choices}.",
  ["Only dislodged units take orders now, and you have none in {given}. Yours are in: {choices}."] =
    "Сейчас приказы получают только выбитые отряды, а в провинции {given} у вас такого нет. Ваши \z
      выбитые отряды: {choices}.",
  ["The unit in {unit} has nowhere to retreat to, and must disband."] =
    "Этому отряду ({unit}) некуда отступать, его придётся распустить.",
  ["The unit in {unit} cannot retreat to {given}. A retreat goes to an empty neighbour, but not \z
    where the attacker came from or where there was a standoff. It can retreat to: {choices}."] =
    "Этот отряд ({unit}) не может отступить в провинцию {given}. Отступают в пустую соседнюю, но \z
      не туда, откуда пришёл нападавший, и не туда, где столкнулись другие. Доступны: \z
      {choices}.",
  ["You have no builds this winter."] = "Этой зимой у вас нет построек.",
  ["You cannot build in {given}. A build needs a home centre that you own and that is empty: \z
    {choices}."] =
    "В провинции {given} строить нельзя. Нужен ваш исходный центр, который принадлежит вам и \z
      пуст: {choices}.",
  ["{unit} has no coast, so only an army can be built there."] =
    "У провинции {unit} нет берега, там можно построить только армию.",
  ["You have a centre for every unit, so none can be disbanded."] =
    "Центров хватает на все ваши отряды, так что распускать нельзя.",
  ["You have given no order for {given}."] = "Вы не отдавали приказа для провинции {given}.",

  -- A game master's corrections
  ["The fact “{fact}” does not fit the board."] = "Факт «{fact}» не подходит к карте.",
  ["The fact “{fact}” needs a province, a seat and a unit that can stand there, as in “unit par = \z
    3 A” or “unit stp = 6 F sc”."] =
    "В факте «{fact}» нужны провинция, место игрока и отряд, который может там стоять, например \z
      «unit par = 3 A» или «unit stp = 6 F sc».",
  ["The phase must be one of: {phases}."] = "Фаза должна быть одной из этих: {phases}.",
  ["The year must be 1901 or later."] = "Год должен быть не раньше 1901.",
  ["Units can be dislodged only in a phase of retreats."] =
    "Выбитые отряды бывают только в фазе отступлений.",
}
