-- What the first mail teaches.

return {
  text("You lead one of seven powers. The first to own 18 of the 34 supply centres wins. Nobody \z
    gets far alone, so make deals with the others, but remember that no promise binds anyone."),
  text("Each spring and fall, everyone orders all their units in secret, and the orders are \z
    carried out together. Armies go by land, and fleets by sea and along coasts. One unit fits in \z
    a province. Write “A par - bur” to move to a neighbouring one, or “A par H” to stay. Full \z
    names work too."),
  text("All units are equally strong, so two that want the same province both stay where they \z
    were. To break the tie, have another unit that could go there lend its strength: “A mar S A \z
    par - bur” supports that move, and “A mar S A bur” supports a unit that stays. An attack on \z
    the supporter cuts its support. The beaten unit is dislodged, and must retreat or disband."),
  text("Fleets at sea can carry an army from coast to coast. That takes an order for each, as in \z
    “A lon - nwy” with “F nth C A lon - nwy”."),
  text("After the fall, a centre with your unit in it becomes yours. In winter you build or \z
    disband until you have a unit for each centre, as in “build F bre”, “disband A par”. If all \z
    survivors send “draw” with the same moves, the game ends in a draw."),
}
