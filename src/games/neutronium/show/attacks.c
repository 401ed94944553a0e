/* The odds of the attacks that are open to a seat, in words. */
#include "games/kit/briefing.h"
#include "games/neutronium/model/prospects.h"
#include "games/neutronium/view.h"

static int odds_of(const struct nt_board *board, seat_t seat, segment_t target, int attackers,
		   int defenders)
{
	struct combat combat = nt_combat(board, target, seat, attackers, defenders);

	return nt_attack_odds(&combat);
}

/* Numbers matter only under `stack`, and there only whether a side commits three. */
static const struct message *odds_words(struct arena *arena, const struct nt_board *board,
					seat_t seat, segment_t target)
{
	static const char *const cases[2][2] = {
		{"neutronium.odds.few-on-few", "neutronium.odds.few-on-three"},
		{"neutronium.odds.three-on-few", "neutronium.odds.three-on-three"},
	};
	bool full_garrison = board->ground[target].armies == SEGMENT_ROOM;
	struct messages parts = {0};

	if (board->variant != STACK)
		PUSH_MESSAGE(arena, parts, "neutronium.odds.any",
			     nt_odds_argument(arena, odds_of(board, seat, target, 1, 1)));
	for (int mine = 0; mine <= 1 && board->variant == STACK; mine++) {
		for (int theirs = full_garrison; theirs >= 0; theirs--) {
			int wins = odds_of(board, seat, target, mine ? SEGMENT_ROOM : 1,
					   theirs ? SEGMENT_ROOM : 1);
			const char *plain = mine ? "neutronium.odds.three" : "neutronium.odds.few";

			PUSH_MESSAGE(arena, parts, full_garrison ? cases[mine][theirs] : plain,
				     nt_odds_argument(arena, wins));
		}
	}
	if (nt_toll(board, seat, target))
		PUSH_MESSAGE(arena, parts, "neutronium.odds.toll",
			     ARG_NUMBER("nn", nt_toll(board, seat, target)));
	return MESSAGE(arena, "neutronium.list", ARG_LIST("items", parts));
}

struct section nt_describe_attacks(struct arena *arena, const struct nt_board *board, seat_t seat)
{
	struct section section = {MESSAGE(arena, "neutronium.heading.attacks")};
	region_t open = ~nt_closed_to(board, seat), manned = nt_estate(board, seat).manned;
	region_t enemies = nt_enemy_armies(board, seat), reached = manned;
	bool can_recruit = nt_is_possible(board, seat, (struct nt_order){RECRUIT, 1});

	/* A follow-up crosses a border within the action that won, so it shortens the way. */
	for (int actions = 1; actions <= MAX_ACTIONS; actions++) {
		region_t next = nt_border(reached) & open & ~reached;

		for (int follow_ups = 0; follow_ups < MAX_FOLLOW_UPS; follow_ups++)
			next |= nt_border(next & enemies) & open & ~reached;
		FOR_EACH_SEGMENT (target, next & enemies) {
			region_t sources = nt_neighbours(target) & manned;
			const struct message *label = MESSAGE(
				arena, sources ? "neutronium.attack.near" : "neutronium.attack.far",
				ARG_SEGMENT("segment", target),
				ARG_SEAT("seat", board->ground[target].holder),
				ARG_NUMBER("n", board->ground[target].armies),
				ARG_TEXT("from", nt_region_names(arena, sources)));

			PUSH(arena, section.rows,
			     (struct row){label, odds_words(arena, board, seat, target)});
		}
		reached |= next | (can_recruit ? REGION_OF(nt_base(board, seat)) : 0);
	}
	if (!section.rows.count)
		PUSH(arena, section.rows,
		     (struct row){NULL, MESSAGE(arena, "neutronium.attack.none")});
	return section;
}
