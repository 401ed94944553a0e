#include "table/letters/roster.h"

#include "store/games/applicants.h"
#include "store/people/people.h"
#include "table/letters/brevity.h"

static const char *address_of(const struct table *table, const struct member *member)
{
	const struct person *person = person_load(table->transaction->db, member->person_id);

	return person ? person->address : "";
}

bool offer_stands(const struct table *table, const struct question *offer)
{
	const struct member *holder = table_member(table, offer->holder_id);

	if (offer->purpose == PURPOSE_INVITATION)
		return table_takes_players(table);
	return table_part_of(table, offer->sponsor_id, ROLE_MASTER) &&
	       (!holder || (holder->standing != STANDING_LEFT && table->row.stage != STAGE_OVER));
}

static struct guest guest_of_offer(const struct table *table, const struct question *offer)
{
	static const char *const states[] = {
		[QUESTION_WAITING] = "roster.waiting",
		[QUESTION_BOUNCED] = "roster.bounced",
		[QUESTION_DECLINED] = "roster.declined",
		[QUESTION_LAPSED] = "roster.lapsed",
	};
	struct arena *arena = table->arena;
	const struct member *holder = table_member(table, offer->holder_id);
	bool has_expired =
		offer->state == QUESTION_WAITING && offer->expires_at <= table->transaction->now;

	return (struct guest){GUEST_INVITED, offer->address,
			      MESSAGE(arena,
				      holder        ? "roster.offered-seat"
				      : offer->nick ? "roster.invited"
						    : "roster.offered-master",
				      holder ? player_argument(table, "nick", holder)
					     : ARG_TEXT("nick", offer->nick)),
			      MESSAGE(arena, has_expired ? "roster.lapsed" : states[offer->state]),
			      offer->state == QUESTION_BOUNCED};
}

struct guests roster_guests(const struct table *table)
{
	struct arena *arena = table->arena;
	struct applicants applicants = applicants_of_game(table->transaction->db, table->row.id);
	struct questions offers = offers_of_game(table->transaction->db, table->row.id);
	struct guests guests = {0};

	FOR_EACH (applicant, applicants)
		if (!applicant->nick || table->row.stage != STAGE_OVER)
			PUSH(arena, guests,
			     (struct guest){GUEST_APPLICANT, applicant->address,
					    MESSAGE(arena,
						    applicant->nick ? "roster.asks-to-play"
								    : "roster.asks-to-watch",
						    ARG_TEXT("nick", applicant->nick)),
					    MESSAGE(arena, "roster.waits-for-you"), true});
	FOR_EACH (offer, offers)
		if (offer_stands(table, offer))
			PUSH(arena, guests, guest_of_offer(table, offer));
	FOR_EACH (each, table->members) {
		bool is_master = (*each)->role == ROLE_MASTER;

		if ((*each)->role != ROLE_PLAYER && member_reads_mail(*each))
			PUSH(arena, guests,
			     (struct guest){is_master ? GUEST_MASTER : GUEST_WATCHER,
					    address_of(table, *each),
					    MESSAGE(arena, is_master ? "roster.master"
								     : "roster.watcher")});
	}
	return guests;
}

void letter_add_roster(struct letter *letter, const struct table *table,
		       const struct member *master)
{
	struct arena *arena = table->arena;
	struct members players = table_players(table);
	struct guests guests = roster_guests(table);
	audience_t left = seats_left(table);

	FOR_EACH (each, players) {
		const struct member *player = *each;

		if (audience_has(left, player->seat))
			continue;
		PUSH_MESSAGE(
			arena, letter->list,
			player->standing != STANDING_ACTIVE ? "roster.vacant"
			: table_hides_names(table, master)  ? "anonymous.roster-seat"
			: player->person_id                 ? "roster.seat"
							    : "roster.bot",
			ARG_NUMBER("number", each - players.items + 1),
			ARG_MESSAGE("nick", player_byline(table, player, master)),
			ARG_TEXT("address", player->person_id && !table_hides_names(table, master)
						    ? address_of(table, player)
						    : ""));
	}
	if (!audience_is_empty(left))
		PUSH_MESSAGE(arena, letter->list, "roster.left", seats_in_brief(arena, left));
	FOR_EACH (guest, guests)
		PUSH_MESSAGE(arena, letter->list,
			     guest->state ? "roster.guest-with-state" : "roster.guest",
			     ARG_TEXT("address", guest->address), ARG_MESSAGE("part", guest->part),
			     ARG_MESSAGE("state", guest->state));
}
