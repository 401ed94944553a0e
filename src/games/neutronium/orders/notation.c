/* The spelling of orders. */
#include "games/kit/orders.h"
#include "games/neutronium/orders/sheet.h"

#define QUOTED_LENGTH 30

const struct order_word nt_order_words[VERBS + 1] = {
	[MOVE] = {"move"},           [RECRUIT] = {"recruit"},
	[PORT] = {"port"},           [RESEARCH] = {"research", true},
	[CAPTURE] = {"capture"},     [DEFEND] = {"defend"},
	[COUNTER] = {"counter"},     [OFFER] = {"offer", .seats = FIRST_IS_SEAT},
	[ACCEPT] = {"accept", true}, [PASS] = {EMPTY_SHEET, true},
};

const char *const nt_usages[VERBS] = {
	[MOVE] = "move N FROM TO [then SEGMENT [then SEGMENT]]",
	[RECRUIT] = "recruit N",
	[PORT] = "port SEGMENT",
	[RESEARCH] = "research",
	[CAPTURE] = "capture SEGMENT",
	[DEFEND] = "defend SEGMENT N",
	[COUNTER] = "counter SEGMENT TARGET",
	[OFFER] = "offer SEAT",
	[ACCEPT] = "accept",
	[PASS] = EMPTY_SHEET,
};

const int nt_segments_needed[VERBS] = {
	[MOVE] = 2, [PORT] = 1, [CAPTURE] = 1, [DEFEND] = 1, [COUNTER] = 2,
};

/* An order being read. After the first fault nothing more is taken. */
struct scanner {
	struct arena *arena;
	struct strings words;
	struct nt_order *order;
	const struct message *wrong;
};

static bool skip(struct scanner *scanner, const char *word)
{
	return !scanner->wrong && words_take(&scanner->words, word);
}

static void fault(struct scanner *scanner, const char *id, int most)
{
	const char *word = scanner->words.count ? scanner->words.items[0] : "";

	if (scanner->wrong)
		return;
	scanner->wrong = MESSAGE(
		scanner->arena, *word ? id : "neutronium.refuse.cut-short",
		ARG_TEXT("word", text_shorten(scanner->arena, word, QUOTED_LENGTH)),
		ARG_NUMBER("most", most), ARG_ORDERS("usage", nt_usages[scanner->order->verb]));
}

static void take_number(struct scanner *scanner, int most, const char *complaint)
{
	if (!scanner->wrong &&
	    !words_take_number(&scanner->words, 1, most, &scanner->order->number))
		fault(scanner, complaint, most);
}

static void take_segment(struct scanner *scanner)
{
	struct nt_order *order = scanner->order;
	segment_t segment;

	if (scanner->words.count && nt_segment_read(scanner->words.items[0], &segment) &&
	    skip(scanner, scanner->words.items[0]))
		order->path[order->length++] = segment;
	else
		fault(scanner, "neutronium.refuse.segment", 0);
}

static void take_step(struct scanner *scanner)
{
	skip(scanner, "from");
	take_segment(scanner);
	skip(scanner, "to");
	take_segment(scanner);
}

static void take_move(struct scanner *scanner)
{
	take_number(scanner, SEGMENT_ROOM, "neutronium.refuse.armies");
	take_step(scanner);
	while (scanner->order->length < MAX_PATH && skip(scanner, "then"))
		take_segment(scanner);
	if (skip(scanner, "then"))
		scanner->wrong = MESSAGE(scanner->arena, "neutronium.refuse.third-then");
}

static void take_arguments(struct scanner *scanner, int seats)
{
	switch (scanner->order->verb) {
	case MOVE:
		take_move(scanner);
		break;
	case RECRUIT:
		take_number(scanner, MAX_RECRUITS, "neutronium.refuse.armies");
		break;
	case PORT:
	case CAPTURE:
		take_segment(scanner);
		break;
	case DEFEND:
		take_segment(scanner);
		take_number(scanner, SEGMENT_ROOM, "neutronium.refuse.armies");
		break;
	case COUNTER:
		take_step(scanner);
		break;
	case OFFER:
		skip(scanner, "to");
		take_number(scanner, seats, "neutronium.refuse.seat");
		break;
	default:
		break;
	}
}

const struct message *nt_order_read(struct arena *arena, int seats, const char *text,
				    struct nt_order *order)
{
	struct scanner scanner = {arena, text_words(arena, text), order};

	*order = (struct nt_order){0};
	while (order->verb < VERBS && !skip(&scanner, nt_order_words[order->verb].word))
		order->verb++;
	if (order->verb == VERBS)
		return MESSAGE(arena, "neutronium.refuse.unknown",
			       ARG_TEXT("order", text_shorten(arena, text, QUOTED_LENGTH)));
	take_arguments(&scanner, seats);
	if (scanner.words.count)
		fault(&scanner, "neutronium.refuse.spare-word", 0);
	return scanner.wrong;
}

const char *nt_order_spell(struct arena *arena, const struct nt_order *order)
{
	struct buffer text = {arena};

	buffer_add(&text, nt_order_words[order->verb].word);
	if (order->number && order->verb != DEFEND)
		buffer_format(&text, " %d", order->number);
	for (int i = 0; i < order->length; i++)
		buffer_format(&text, "%s %s", i > 1 ? " then" : "",
			      nt_segment_name(order->path[i]));
	if (order->verb == DEFEND)
		buffer_format(&text, " %d", order->number);
	return buffer_text(&text);
}

const char *nt_order_show(struct arena *arena, const struct nt_order *order)
{
	return order->verb == OFFER ? text_format(arena, "offer @%d", order->number)
				    : nt_order_spell(arena, order);
}

struct strings nt_sheet_spell(struct arena *arena, struct nt_sheet sheet)
{
	struct strings orders = {0};

	FOR_EACH (order, sheet)
		PUSH(arena, orders, nt_order_spell(arena, order));
	return orders;
}
