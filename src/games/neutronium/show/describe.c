/* A view in words: the task, the primer, the universe, the seats and the campaign. */
#include "games/kit/briefing.h"
#include "games/neutronium/view.h"

static const struct message *listed(struct arena *arena, struct messages items)
{
	return MESSAGE(arena, "neutronium.list", ARG_LIST("items", items));
}

static const struct message *seat_label(struct arena *arena, const struct nt_board *board,
					seat_t seat)
{
	return MESSAGE(
		arena, "neutronium.seat-race", ARG_SEAT("seat", seat),
		ARG_MESSAGE("race", MESSAGE(arena, nt_races[board->empires[seat].race].name)));
}

static const struct message *gift(struct arena *arena, const struct nt_board *board, seat_t seat)
{
	const struct settings *settings = &board->settings;

	return MESSAGE(arena, nt_races[board->empires[seat].race].effect,
		       ARG_NUMBER("toll", settings->toll),
		       ARG_NUMBER("bonus", settings->port_bonus),
		       ARG_NUMBER("cost", settings->research_cost));
}

static struct messages primer(struct arena *arena, const struct nt_view *view)
{
	const struct settings *settings = &view->board.settings;
	struct messages paragraphs = {0};

	PUSH_MESSAGE(arena, paragraphs, "neutronium.primer.goal",
		     ARG_NUMBER("n", nt_universes_through(settings, LAST_UNIVERSE)));
	PUSH_MESSAGE(arena, paragraphs, "neutronium.primer.round");
	PUSH_MESSAGE(arena, paragraphs, "neutronium.primer.combat");
	if (viewer_is_seat(view->viewer))
		PUSH(arena, paragraphs, gift(arena, &view->board, view->viewer));
	return paragraphs;
}

/* A seat's own sheet is shown by the platform, so only the game master has any to be told. */
static struct messages secrets(struct arena *arena, const struct nt_view *view)
{
	struct messages told = {0};
	struct strings faces = {0};

	FOR_EACH_SEAT (seat, view->board.settings.seats) {
		struct strings orders = {0};

		FOR_EACH (order, view->sheets[seat])
			PUSH(arena, orders, nt_order_show(arena, order));
		if (orders.count && seat != view->viewer)
			PUSH_MESSAGE(arena, told, "neutronium.secret.sheet", ARG_SEAT("seat", seat),
				     ARG_ORDERS("orders", strings_join(arena, orders, "; ")));
	}
	FOR_EACH (face, view->dice)
		PUSH(arena, faces, text_format(arena, "%d", *face));
	if (faces.count)
		PUSH_MESSAGE(arena, told, "neutronium.secret.dice",
			     ARG_TEXT("faces", strings_join(arena, faces, ", ")));
	return told;
}

static const struct message *next_paradox(struct arena *arena, const struct nt_board *board)
{
	seat_t leader = nt_core_leader(board);
	int round = board->round;

	while (!nt_paradox_prize(round))
		round++;
	return MESSAGE(arena, leader ? "neutronium.paradox.led" : "neutronium.paradox.open",
		       ARG_NUMBER("nn", nt_paradox_prize(round)), ARG_NUMBER("round", round),
		       ARG_SEAT("seat", leader));
}

static struct section universe_section(struct arena *arena, const struct nt_board *board)
{
	const struct nt_term *variant = &nt_variants[board->variant];
	struct section section = {MESSAGE(arena, "neutronium.heading.universe",
					  ARG_NUMBER("universe", board->universe))};
	struct messages rotation = {0};
	seat_t mito = nt_seat_of(board, MITO);

	PUSH(arena, section.rows,
	     (struct row){MESSAGE(arena, variant->name), MESSAGE(arena, variant->effect)});
	if (board->universe >= COLOURS_FROM)
		section_add(arena, &section, "neutronium.label.colours",
			    MESSAGE(arena, "neutronium.effect.colours"));
	if (mito && board->universe >= TOLL_FROM && board->settings.toll)
		section_add(arena, &section, "neutronium.label.toll",
			    MESSAGE(arena, "neutronium.effect.toll", ARG_SEAT("seat", mito),
				    ARG_NUMBER("nn", board->settings.toll)));
	section_add(arena, &section, "neutronium.label.paradox", next_paradox(arena, board));
	for (int place = 0; place < board->settings.seats; place++)
		PUSH_MESSAGE(arena, rotation, "neutronium.seat",
			     ARG_SEAT("seat", nt_seat_in_turn(board, place)));
	section_add(arena, &section, "neutronium.label.rotation", listed(arena, rotation));
	return section;
}

static void add_region(struct arena *arena, struct section *section, const char *label,
		       region_t region)
{
	if (region)
		section_add(arena, section, label,
			    MESSAGE(arena, "neutronium.text",
				    ARG_TEXT("text", nt_region_names(arena, region))));
}

static struct section seat_section(struct arena *arena, const struct nt_board *board, seat_t seat)
{
	const struct empire *empire = &board->empires[seat];
	struct estate estate = nt_estate(board, seat);
	struct section section = {seat_label(arena, board, seat)};
	struct messages wealth = {0}, armies = {0};

	PUSH_MESSAGE(arena, wealth, "neutronium.wealth.nn", ARG_NUMBER("nn", empire->nn),
		     ARG_NUMBER("income", nt_income(board, seat, &estate)));
	if (empire->paradox)
		PUSH_MESSAGE(arena, wealth, "neutronium.wealth.paradox",
			     ARG_NUMBER("n", empire->paradox));
	if (empire->tech)
		PUSH_MESSAGE(arena, wealth, "neutronium.wealth.tech",
			     ARG_NUMBER("level", empire->tech));
	section_add(arena, &section, "neutronium.label.wealth", listed(arena, wealth));
	FOR_EACH_SEGMENT (segment, estate.manned)
		PUSH_MESSAGE(arena, armies, "neutronium.garrison", ARG_SEGMENT("segment", segment),
			     ARG_NUMBER("armies", board->ground[segment].armies));
	if (armies.count)
		section_add(arena, &section, "neutronium.label.armies", listed(arena, armies));
	add_region(arena, &section, "neutronium.label.unguarded", estate.held & ~estate.manned);
	add_region(arena, &section, "neutronium.label.ports", estate.ports);
	add_region(arena, &section, "neutronium.label.shares", estate.shares);
	add_region(arena, &section, "neutronium.label.base", REGION_OF(nt_base(board, seat)));
	return section;
}

static bool stands_above(const struct nt_board *board, seat_t seat, seat_t other)
{
	const struct empire *one = &board->empires[seat], *two = &board->empires[other];

	if (one->points != two->points)
		return one->points > two->points;
	return one->total != two->total ? one->total > two->total : seat < other;
}

static struct section standings(struct arena *arena, const struct nt_board *board)
{
	struct row rows[MAX_PLAYERS] = {0};
	int played = nt_universes_through(&board->settings, board->universe) - !board->over;
	struct section section = {
		MESSAGE(arena, "neutronium.heading.standings", ARG_NUMBER("played", played),
			ARG_NUMBER("n", nt_universes_through(&board->settings, LAST_UNIVERSE)))};

	FOR_EACH_SEAT (seat, board->settings.seats) {
		int place = 0;

		FOR_EACH_SEAT (other, board->settings.seats)
			place += stands_above(board, other, seat);
		rows[place] = (struct row){seat_label(arena, board, seat),
					   MESSAGE(arena, "neutronium.standing",
						   ARG_NUMBER("n", board->empires[seat].points),
						   ARG_NUMBER("nn", board->empires[seat].total))};
	}
	FOR_EACH_SEAT (place, board->settings.seats)
		PUSH(arena, section.rows, rows[place - 1]);
	return section;
}

static struct sections past(struct arena *arena, const struct nt_view *view)
{
	struct section section = {MESSAGE(arena, "neutronium.heading.results")};
	struct sections sections = {0};

	for (int universe = 1; universe <= LAST_UNIVERSE; universe++) {
		struct messages scores = {0};

		FOR_EACH_SEAT (seat, view->board.settings.seats) {
			const struct result *result = &view->chronicle.results[universe][seat];

			if (result->known)
				PUSH_MESSAGE(arena, scores, "neutronium.result",
					     ARG_SEAT("seat", seat), ARG_NUMBER("nn", result->nn),
					     ARG_NUMBER("points", result->points));
		}
		if (scores.count)
			PUSH(arena, section.rows,
			     (struct row){MESSAGE(arena, "neutronium.heading.universe",
						  ARG_NUMBER("universe", universe)),
					  listed(arena, scores)});
	}
	sections_add(arena, &sections, section);
	return sections;
}

static struct sections position(struct arena *arena, const struct nt_view *view)
{
	const struct nt_board *board = &view->board;
	struct sections sections = {0};

	if (nt_is_playing(view))
		PUSH(arena, sections, nt_describe_attacks(arena, board, view->viewer));
	PUSH(arena, sections,
	     board->over ? standings(arena, board) : universe_section(arena, board));
	FOR_EACH_SEAT (seat, board->settings.seats)
		PUSH(arena, sections, seat_section(arena, board, seat));
	if (!board->over)
		PUSH(arena, sections, standings(arena, board));
	return sections;
}

struct briefing nt_describe(struct arena *arena, const struct game_view *opaque, enum depth depth)
{
	const struct nt_view *view = nt_view_of(opaque);
	const struct nt_board *board = &view->board;
	struct briefing briefing = {
		.primer = primer(arena, view),
		.secrets = secrets(arena, view),
		.position = position(arena, view),
		.diagram = nt_diagram(arena, board),
	};

	if (depth == DEPTH_WHOLE || board->over)
		briefing.past = past(arena, view);
	if (board->over) {
		briefing.title = MESSAGE(arena, "neutronium.title.over");
		briefing.task = MESSAGE(arena,
					!board->winners                ? "neutronium.won.nobody"
					: nt_size(board->winners) == 1 ? "neutronium.won.alone"
								       : "neutronium.won.shared",
					ARG_SET("seats", board->winners));
		return briefing;
	}
	briefing.title =
		MESSAGE(arena, "neutronium.title.round", ARG_NUMBER("universe", board->universe),
			ARG_NUMBER("round", board->round));
	briefing.task = MESSAGE(arena, viewer_is_seat(view->viewer) ? "neutronium.task.player"
								    : "neutronium.task.onlooker");
	briefing.silence = MESSAGE(arena, "neutronium.silence");
	return briefing;
}
