-- All that the game says, in Polish. The provinces' names are in typing_pl.lua.

return {
  -- The words of orders, as they are shown. Letters such as A and S are the same everywhere.
  build = "buduj",
  disband = "rozwiąż",
  waive = "zaniechaj",
  cancel = "anuluj",
  draw = "remis",
  others = "reszta",
  hold = "stoi",
  KIND = "RODZAJ",
  OTHER = "RODZAJ",
  UNIT = "GDZIE",
  FROM = "SKĄD",
  TO = "DOKĄD",

  -- The game
  Diplomacy = "Dyplomacja",
  ["Seven powers bargain and betray their way across the Europe of 1901, with no dice."] =
    "Siedem mocarstw dzieli Europę roku 1901: układy, sojusze i zdrady, bez żadnych kości.",
  ["Years to play"] = "Liczba lat gry",
  ["With 10, the most centres win after the fall of 1910. With 0, play goes on to a victory or a \z
    draw"] =
    "Przy 10 po jesieni 1910 wygrywa ten, kto ma najwięcej centrów. Przy 0 gra trwa do zwycięstwa \z
      lub remisu",
  Austria = "Austria",
  England = "Anglia",
  France = "Francja",
  Germany = "Niemcy",
  Italy = "Włochy",
  Russia = "Rosja",
  Turkey = "Turcja",

  -- The primer
  ["You lead one of seven powers. The first to own 18 of the 34 supply centres wins. Nobody gets \z
    far alone, so make deals with the others, but remember that no promise binds anyone."] =
    "Kierujesz jednym z siedmiu mocarstw. Wygrywa ten, kto pierwszy zdobędzie 18 z 34 centrów \z
      zaopatrzenia. W pojedynkę daleko się nie zajdzie, więc układaj się z innymi, ale pamiętaj, \z
      że obietnice nikogo nie wiążą.",
  ["Each spring and fall, everyone orders all their units in secret, and the orders are carried \z
    out together. Armies go by land, and fleets by sea and along coasts. One unit fits in a \z
    province. Write “A par - bur” to move to a neighbouring one, or “A par H” to stay. Full names \z
    work too."] =
    "Każdej wiosny i jesieni wszyscy w tajemnicy wydają rozkazy wszystkim swoim jednostkom, a \z
      rozkazy wykonuje się naraz. Lądem chodzą armie, a morzem i wzdłuż wybrzeży floty. W \z
      prowincji mieści się jedna jednostka. Napisz „A par - bur”, aby przejść do sąsiedniej, albo \z
      „A par H”, aby stać. Można też po polsku: „Paryż do Burgundii”.",
  ["All units are equally strong, so two that want the same province both stay where they were. \z
    To break the tie, have another unit that could go there lend its strength: “A mar S A par - \z
    bur” supports that move, and “A mar S A bur” supports a unit that stays. An attack on the \z
    supporter cuts its support. The beaten unit is dislodged, and must retreat or disband."] =
    "Wszystkie jednostki są równie silne, więc dwie idące do tej samej prowincji zostają tam, \z
      gdzie były. Przewagę daje wsparcie jednostki, która sama mogłaby tam wejść: „A mar S A par \z
      - bur” wspiera ruch, a „A mar S A bur” jednostkę stojącą. Atak na wspierającego przerywa \z
      wsparcie. Pokonana jednostka zostaje wyparta i musi się wycofać albo rozwiązać.",
  ["Fleets at sea can carry an army from coast to coast. That takes an order for each, as in “A \z
    lon - nwy” with “F nth C A lon - nwy”."] =
    "Na morzu floty mogą przewieźć armię z wybrzeża na wybrzeże. Rozkaz musi dostać każda \z
      jednostka: „A lon - nwy” oraz „F nth C A lon - nwy”.",
  ["After the fall, a centre with your unit in it becomes yours. In winter you build or disband \z
    until you have a unit for each centre, as in “build F bre”, “disband A par”. If all survivors send \z
    “draw” with the same moves, the game ends in a draw."] =
    "Po jesieni centrum, w którym stoi Twoja jednostka, staje się Twoje. Zimą budujesz lub \z
      rozwiązujesz jednostki, aby mieć ich tyle, ile centrów, na przykład „buduj F bre”, „rozwiąż A par”. \z
      Jeśli wszyscy pozostali w grze wyślą „remis” w tej samej fazie ruchów, gra kończy się \z
      remisem.",

  -- Phases and tasks
  ["Spring {year}, moves"] = "Wiosna {year}, ruchy",
  ["Spring {year}, retreats"] = "Wiosna {year}, odwroty",
  ["Fall {year}, moves"] = "Jesień {year}, ruchy",
  ["Fall {year}, retreats"] = "Jesień {year}, odwroty",
  ["Winter {year}, builds"] = "Zima {year}, budowa",
  ["The end, {year}"] = "Po grze, {year}",
  ["Give each of your units an order ({units})."] = "Wydaj rozkaz każdej swojej jednostce ({units}).",
  ["Any unit without an order holds."] = "Jednostka bez rozkazu stoi w miejscu.",
  ["You must retreat or disband ({units})."] = "Musisz wycofać albo rozwiązać ({units}).",
  ["Any dislodged unit without an order is disbanded."] =
    "Wyparta jednostka bez rozkazu zostanie rozwiązana.",
  ["You can build {n} units, in: {places}."] = {
    "Możesz zbudować {n} jednostkę. Gdzie: {places}.",
    "Możesz zbudować {n} jednostki. Gdzie: {places}.",
    "Możesz zbudować {n} jednostek. Gdzie: {places}.",
  },
  ["Any build that you do not order is lost for this year."] =
    "Bez rozkazu nic w tym roku nie zbudujesz.",
  ["You must disband {n} units."] = {
    "Musisz rozwiązać {n} jednostkę.",
    "Musisz rozwiązać {n} jednostki.",
    "Musisz rozwiązać {n} jednostek.",
  },
  ["Unless you choose, the units farthest from home are disbanded."] =
    "Jeśli nie wybierzesz, rozwiązane zostaną jednostki najdalsze od domu.",
  ["You have nothing to order in this phase."] = "W tej fazie nie wydajesz rozkazów.",
  ["Your units stay as they are."] = "Twoje jednostki zostają na miejscach.",
  ["You play {power}. {task}"] = "Twoje mocarstwo to {power}. {task}",
  ["The game is over, with no winner."] = "Gra skończyła się bez zwycięzcy.",
  ["The game is a draw between {who}."] = "Gra kończy się remisem. Dzielą go: {who}.",
  ["The winner is {who}."] = "Zwycięzca: {who}.",

  -- The position
  none = "brak",
  ["Your units and the places next to them"] = "Twoje jednostki i sąsiednie prowincje",
  ["Dislodged units, and where they can go"] = "Wyparte jednostki i ich drogi odwrotu",
  ["This winter"] = "Tej zimy",
  ["can build {n}"] = "do zbudowania: {n}",
  ["must disband {n}"] = "do rozwiązania: {n}",
  Units = "Jednostki",
  ["Supply centres ({n} win)"] = "Centra zaopatrzenia (do wygranej trzeba {n})",
  ["Supply centres ({n} win, or the most after {year})"] =
    "Centra zaopatrzenia (do wygranej trzeba {n} albo najwięcej po roku {year})",
  ["{n} centres: {places}"] = {
    "{n} centrum: {places}",
    "{n} centra: {places}",
    "{n} centrów: {places}",
  },
  Neutral = "Neutralne",

  -- Results
  ["Results: {phase}"] = "Wyniki: {phase}",
  ["bounced, against {places}"] = "odbicie, rywal: {places}",
  ["bounced off the unit there"] = "odbicie od stojącej tam jednostki",
  ["cut from {places}"] = "przerwane atakiem z {places}",
  ["support cut"] = "wsparcie przerwane",
  ["no convoy carried it"] = "zabrakło konwoju",
  ["carried nothing"] = "nikogo nie przewiozła",
  ["that unit did something else"] = "tamta jednostka robiła co innego",
  ["no order"] = "bez rozkazu",
  built = "zbudowana",
  ["dislodged from {place}"] = "wyparta atakiem z {place}",
  ["destroyed, with nowhere to retreat"] = "zniszczona, bo nie miała odwrotu",
  disbanded = "rozwiązana",
  ["{power} gains: {centres}."] = "Nowe centra ({power}): {centres}.",
  ["{power} wins with {n} centres."] = "Zwycięstwo: {power}. Liczba centrów: {n}.",
  ["The last year is over, and the most centres win."] =
    "Minął ostatni rok, więc wygrywa ten, kto ma najwięcej centrów.",
  ["{power} has no centres left, and is out of the game."] =
    "Mocarstwo {power} nie ma już centrów i odpada z gry.",
  ["All the surviving powers have voted for a draw."] =
    "Wszystkie pozostałe w grze mocarstwa zagłosowały za remisem.",

  -- The map's key
  ["{power}: {n} centres"] = {
    "{power}: {n} centrum",
    "{power}: {n} centra",
    "{power}: {n} centrów",
  },
  ["Neutral centre"] = "Centrum neutralne",
  Army = "Armia",
  Fleet = "Flota",
  Support = "Wsparcie",
  Convoy = "Konwój",
  ["Failed order"] = "Nieudany rozkaz",
  Dislodged = "Wyparta",
  Built = "Zbudowana",
  Disbanded = "Rozwiązana",
  ["Told to hold"] = "Rozkaz: stać",
  Impassable = "Nie do przejścia",

  -- Menus
  Hold = "Stój",
  Move = "Ruch",
  ["Move by convoy"] = "Ruch konwojem",
  ["Support a unit in place"] = "Wesprzyj stojącą jednostkę",
  ["Support a move"] = "Wesprzyj ruch",
  ["Convoy an army"] = "Przewieź armię",
  ["Hold with all other units"] = "Wszystkie inne jednostki stoją",
  Retreat = "Odwrót",
  ["Give up a unit"] = "Rozwiązanie jednostki",
  ["Add a unit"] = "Nowa jednostka",
  ["No more builds"] = "Bez dalszej budowy",
  ["Take back an order"] = "Cofnięcie rozkazu",
  ["Vote for a draw, in secret"] = "Zagłosuj tajnie za remisem",
  ["Take back your vote for a draw"] = "Wycofanie głosu za remisem",

  -- Refusals. Names cannot be inflected, so they stand in brackets or after a colon.
  ["{place} has two coasts. Say which one the fleet is to be on: {one} or {other}."] =
    "Prowincja {place} ma dwa wybrzeża. Podaj, na którym ma stanąć flota: {one} czy {other}.",
  ["That makes too many builds: you have {n}. To take back an earlier one, send “{cancel}”."] =
    "To za dużo nowych jednostek: przysługuje Ci {n}. Aby cofnąć wcześniejszy rozkaz, wyślij \z
      „{cancel}”.",
  ["That makes too many disbands: you owe {n}. To take back an earlier one, send “{cancel}”."] =
    "To za dużo rozwiązanych jednostek: wystarczy {n}. Aby cofnąć wcześniejszy rozkaz, wyślij \z
      „{cancel}”.",
  ["You have no units on the board."] = "Nie masz jednostek na mapie.",
  ["You have no unit in {given}. Your units are in: {choices}."] =
    "Nie masz jednostki w prowincji {given}. Twoje jednostki: {choices}.",
  ["The fleet in {unit} cannot move to {given}. It can move to: {choices}."] =
    "Ta flota ({unit}) nie może wpłynąć do prowincji {given}. Dostępne są: {choices}.",
  ["The army in {unit} cannot reach {given}, by land or by the fleets now at sea. It can move to: \z
    {choices}."] =
    "Ta armia ({unit}) nie dotrze do prowincji {given} ani lądem, ani dzięki flotom, które są \z
      teraz na morzu. Dostępne są: {choices}.",
  ["The unit in {unit} cannot be convoyed. That takes an army on a coast, and a fleet in a sea \z
    beside it."] =
    "Tej jednostki ({unit}) nie da się przewieźć. Potrzeba do tego armii na wybrzeżu i floty na \z
      sąsiednim morzu.",
  ["The fleets now at sea cannot carry the army in {unit} to {given}. They can carry it to: \z
    {choices}."] =
    "Te floty, które są teraz na morzu, nie przewiozą tej armii ({unit}) do prowincji {given}. \z
      Dostępne są: {choices}.",
  ["The unit in {unit} can support only where it could move, and no unit stands there. To support \z
    a move, name both its ends."] =
    "Ta jednostka ({unit}) wspiera tylko tam, dokąd mogłaby pójść, a nikt tam nie stoi. Aby \z
      wesprzeć ruch, podaj, skąd i dokąd prowadzi.",
  ["The unit in {unit} can support only another unit that stands where it could move, so not \z
    {given}. It can support: {choices}."] =
    "Ta jednostka ({unit}) może wesprzeć tylko inną jednostkę stojącą tam, dokąd sama mogłaby \z
      pójść. Prowincja {given} się nie nadaje. Do wyboru: {choices}.",
  ["There is no other unit in {given} to support."] =
    "W prowincji {given} nie ma innej jednostki, którą można wesprzeć.",
  ["The unit in {unit} cannot support any move from {from}, since there is no province that both \z
    units can reach."] =
    "Ta jednostka ({unit}) nie wesprze żadnego ruchu z prowincji {from}, bo nie ma prowincji \z
      dostępnej dla obu.",
  ["The unit in {unit} cannot support a move from {from} to {given}, since both units must be \z
    able to go there. Both can reach: {choices}."] =
    "Ta jednostka ({unit}) nie może wesprzeć ruchu {from} – {given}, bo cel musi być dostępny dla \z
      obu jednostek. Takie cele to: {choices}.",
  ["Only a fleet at sea can convoy, and you have none."] =
    "Konwojować może tylko flota na morzu, a Ty takiej nie masz.",
  ["Only a fleet of yours at sea can convoy, so not {given}. Yours are in: {choices}."] =
    "Konwojować może tylko Twoja flota na morzu, więc prowincja {given} się nie nadaje. Twoje \z
      floty na morzu: {choices}.",
  ["Only an army on a coast can be convoyed, and there is none in {given}."] =
    "Przewieźć można tylko armię na wybrzeżu, a w prowincji {given} takiej nie ma.",
  ["No chain of fleets at sea joins {from} to the fleet in {unit}."] =
    "Żaden łańcuch flot na morzu nie łączy prowincji {from} z tą flotą ({unit}).",
  ["The fleet in {unit} cannot help to carry the army in {from} to {given}. It can help to carry \z
    it to: {choices}."] =
    "Ta flota ({unit}) nie pomoże przewieźć armii na trasie {from} – {given}. Z jej pomocą \z
      dostępne są: {choices}.",
  ["Only dislodged units take orders now, and you have none in {given}. Yours are in: {choices}."] =
    "Teraz rozkazy dostają tylko wyparte jednostki, a w prowincji {given} takiej nie masz. Twoje \z
      wyparte jednostki: {choices}.",
  ["The unit in {unit} has nowhere to retreat to, and must disband."] =
    "Ta jednostka ({unit}) nie ma dokąd się wycofać i trzeba ją rozwiązać.",
  ["The unit in {unit} cannot retreat to {given}. A retreat goes to an empty neighbour, but not \z
    where the attacker came from or where there was a standoff. It can retreat to: {choices}."] =
    "Ta jednostka ({unit}) nie może się wycofać do prowincji {given}. Wycofać się można do pustej \z
      sąsiedniej, ale nie tam, skąd przyszedł atak, ani tam, gdzie odbiły się inne jednostki. \z
      Dostępne są: {choices}.",
  ["You have no builds this winter."] = "Tej zimy nie możesz nic zbudować.",
  ["You cannot build in {given}. A build needs a home centre that you own and that is empty: \z
    {choices}."] =
    "W prowincji {given} nie możesz budować. Potrzebne jest Twoje macierzyste centrum, które \z
      wciąż masz i które jest puste: {choices}.",
  ["{unit} has no coast, so only an army can be built there."] =
    "Prowincja {unit} nie ma wybrzeża, więc można tam zbudować tylko armię.",
  ["You have a centre for every unit, so none can be disbanded."] =
    "Masz centrum dla każdej jednostki, więc żadnej nie można rozwiązać.",
  ["You have given no order for {given}."] = "Nie ma Twojego rozkazu dla prowincji {given}.",

  -- A game master's corrections
  ["The fact “{fact}” does not fit the board."] = "Fakt „{fact}” nie pasuje do mapy.",
  ["The fact “{fact}” needs a province, a seat and a unit that can stand there, as in “unit par = \z
    3 A” or “unit stp = 6 F sc”."] =
    "Fakt „{fact}” wymaga prowincji, miejsca gracza i jednostki, która może tam stać, na przykład \z
      „unit par = 3 A” lub „unit stp = 6 F sc”.",
  ["The phase must be one of: {phases}."] = "Faza musi być jedną z tych: {phases}.",
  ["The year must be 1901 or later."] = "Rok nie może być wcześniejszy niż 1901.",
  ["Units can be dislodged only in a phase of retreats."] =
    "Wyparte jednostki mogą być tylko w fazie odwrotów.",
}
