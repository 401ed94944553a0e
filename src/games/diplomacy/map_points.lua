-- Where things stand on the map, in pixels.

-- A unit in each place. A province's name goes just above it.
local units = [[
adr: 700,850    aeg: 883,992    alb: 759,889    ank: 1026,855   apu: 648,864    arm: 1158,831
bal: 680,383    bar: 960,44     bel: 402,573    ber: 585,507    bla: 999,771    boh: 611,605
bot: 721,283    bre: 269,651    bud: 766,696    bul: 851,826    bul/ec: 888,810 bul/sc: 858,855
bur: 409,662    cly: 244,309    con: 935,885    den: 516,394    eas: 994,1038   edi: 289,344
eng: 236,577    fin: 795,178    gal: 745,600    gas: 289,755    gre: 806,935    hel: 461,427
hol: 442,503    ion: 720,1000   iri: 182,512    kie: 516,499    lon: 309,513    lvn: 805,372
lvp: 261,419    lyo: 394,863    mao: 95,650     mar: 396,775    mos: 960,400    mun: 531,623
naf: 300,1045   nao: 105,320    nap: 655,932    nth: 393,360    nwg: 410,150    nwy: 500,232
par: 329,667    pic: 347,604    pie: 484,756    por: 111,901    pru: 677,473    rom: 571,865
ruh: 473,577    rum: 889,734    ser: 768,794    sev: 985,612    sil: 663,547    ska: 536,306
smy: 1011,942   spa: 215,850    spa/nc: 175,778 spa/sc: 215,915 stp: 915,235    stp/nc: 965,140
stp/sc: 848,272 swe: 615,262    syr: 1140,999   tri: 650,738    tun: 470,1045   tus: 522,815
tyr: 548,695    tys: 538,939    ukr: 895,555    ven: 553,758    vie: 658,665    wal: 250,494
war: 761,518    wes: 321,957    yor: 310,445
]]

local centres = [[
ank: 1002,870   bel: 369,555    ber: 564,528    bre: 236,621    bud: 742,711    bul: 823,800
con: 905,885    den: 546,394    edi: 304,368    gre: 828,972    hol: 415,512    kie: 505,527
lon: 282,522    lvp: 255,371    mar: 360,778    mos: 996,400    mun: 507,638    nap: 622,902
nwy: 468,222    par: 362,634    por: 111,853    rom: 601,862    rum: 865,749    ser: 783,818
sev: 998,690    smy: 984,951    spa: 180,850    stp: 876,252    swe: 622,300    tri: 700,755
tun: 502,1030   ven: 568,782    vie: 631,674    war: 737,533
]]

return { units = units, centres = centres }
