-- The full name of each place.

return {
  adr = "Adriatic Sea", aeg = "Aegean Sea", alb = "Albania", ank = "Ankara", apu = "Apulia",
  arm = "Armenia", bal = "Baltic Sea", bar = "Barents Sea", bel = "Belgium", ber = "Berlin",
  bla = "Black Sea", boh = "Bohemia", bot = "Gulf of Bothnia", bre = "Brest", bud = "Budapest",
  bul = "Bulgaria", bur = "Burgundy", cly = "Clyde", con = "Constantinople", den = "Denmark",
  eas = "Eastern Mediterranean", edi = "Edinburgh", eng = "English Channel", fin = "Finland",
  gal = "Galicia", gas = "Gascony", gre = "Greece", hel = "Heligoland Bight", hol = "Holland",
  ion = "Ionian Sea", iri = "Irish Sea", kie = "Kiel", lon = "London", lvn = "Livonia",
  lvp = "Liverpool", lyo = "Gulf of Lyon", mao = "Mid Atlantic Ocean", mar = "Marseilles",
  mos = "Moscow", mun = "Munich", naf = "North Africa", nao = "North Atlantic Ocean", nap = "Naples",
  nth = "North Sea", nwg = "Norwegian Sea", nwy = "Norway", par = "Paris", pic = "Picardy",
  pie = "Piedmont", por = "Portugal", pru = "Prussia", rom = "Rome", ruh = "Ruhr", rum = "Rumania",
  ser = "Serbia", sev = "Sevastopol", sil = "Silesia", ska = "Skagerrak", smy = "Smyrna",
  spa = "Spain", stp = "St Petersburg", swe = "Sweden", syr = "Syria", tri = "Trieste", tun = "Tunis",
  tus = "Tuscany", tyr = "Tyrolia", tys = "Tyrrhenian Sea", ukr = "Ukraine", ven = "Venice",
  vie = "Vienna", wal = "Wales", war = "Warsaw", wes = "Western Mediterranean", yor = "Yorkshire",
  ["bul/ec"] = "Bulgaria (east coast)", ["bul/sc"] = "Bulgaria (south coast)",
  ["spa/nc"] = "Spain (north coast)", ["spa/sc"] = "Spain (south coast)",
  ["stp/nc"] = "St Petersburg (north coast)", ["stp/sc"] = "St Petersburg (south coast)",
}
