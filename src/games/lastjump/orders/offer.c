#include "games/lastjump/orders/offer.h"

#include "games/kit/orders.h"

void lj_open_menu(struct offer *offer, const struct message *title)
{
	if (offer->menu.choices.count)
		PUSH(offer->arena, offer->menus, offer->menu);
	offer->menu = (struct menu){title};
}

static const char *with_defaults(struct arena *arena, const struct choice *choice)
{
	struct buffer text = {arena};

	buffer_add(&text, choice->opening);
	FOR_EACH (field, choice->fields)
		if (*field->values.items[0].words)
			buffer_format(&text, " %s", field->values.items[0].words);
	return buffer_text(&text);
}

/* Returns the example as a legal sheet, or NULL. */
static const char *make_legal(struct offer *offer, const char *example)
{
	struct arena *arena = offer->arena;
	struct lj_sheet sheet = {0};
	struct refusal refusal;

	if (lj_check(arena, offer->view, orders_split(arena, example), &sheet, &refusal))
		return example;
	if (offer->board->at[offer->seat] != BRIG || lj_sheet_find(sheet, RELEASE))
		return NULL;

	struct cards spare =
		lj_cards_minus(offer->holding->hand, lj_sheet_cost(offer->seat, sheet));

	example = text_format(arena, "release %s; %s",
			      lj_spell_cards(arena, lj_cards_spare(spare, RELEASE_PRICE)), example);
	return lj_check(arena, offer->view, orders_split(arena, example), &sheet, &refusal)
		       ? example
		       : NULL;
}

void lj_offer(struct offer *offer, struct choice choice)
{
	FOR_EACH (field, choice.fields)
		if (!field->values.count)
			return;
	choice.example = make_legal(offer, choice.example ? choice.example
							  : with_defaults(offer->arena, &choice));
	if (choice.example)
		PUSH(offer->arena, offer->menu.choices, choice);
}

void lj_offer_pass(struct offer *offer, const struct message *label, bool likely)
{
	lj_offer(offer,
		 (struct choice){label, EMPTY_SHEET, .usage = EMPTY_SHEET, .likely = likely});
}

struct choice lj_choice(const struct message *label, const char *opening, const char *usage)
{
	return (struct choice){label, opening, .usage = usage};
}

struct field *lj_add_field(struct offer *offer, struct choice *choice, const char *label)
{
	PUSH(offer->arena, choice->fields, (struct field){MESSAGE(offer->arena, label)});
	return &choice->fields.items[choice->fields.count - 1];
}

void lj_add_numbers(struct offer *offer, struct field *field, int first, int most)
{
	if (first >= 1 && first <= most)
		field_add(offer->arena, field, lj_spell_number(offer->arena, first), NULL);
	for (int number = 1; number <= most; number++)
		if (number != first)
			field_add(offer->arena, field, lj_spell_number(offer->arena, number), NULL);
}

void lj_add_card_fields(struct offer *offer, struct choice *choice, int most)
{
	static const char *const labels[COLOURS] = {
		"lastjump.field.yellow",
		"lastjump.field.green",
		"lastjump.field.blue",
		"lastjump.field.white",
	};

	for (enum colour colour = 0; colour < COLOURS; colour++) {
		int held = offer->holding->hand.of[colour];

		if (!held)
			continue;

		struct field *field = lj_add_field(offer, choice, labels[colour]);

		field_add(offer->arena, field, "", MESSAGE(offer->arena, "lastjump.value.none"));
		for (int count = 1; count <= held && count <= most; count++)
			field_add(
				offer->arena, field,
				text_format(offer->arena, "%d%c", count, *lj_colours[colour].word),
				lj_cards_phrase(offer->arena, lj_cards(colour, count)));
	}
}
