#include "table/entry/admission.h"

#include "table/play/chosen_position.h"

struct members admission_parts_of(const struct table *table, const struct person *person)
{
	struct ids same = people_who_are_one(table->transaction->db, person->id, ALL_ALIASES);
	struct members parts = {0};

	FOR_EACH (member, table->members)
		if (ids_contain(same, (*member)->person_id))
			PUSH(table->arena, parts, *member);
	return parts;
}

static const struct message *say_of(const struct table *table, const struct person *person,
				    const char *id)
{
	return MESSAGE(table->arena, id, ARG_TEXT("address", person->address),
		       ARG_TEXT("name", table->row.name));
}

static const struct message *check_not_in(const struct table *table, const struct person *person,
					  struct members parts, enum role role,
					  const struct member *except)
{
	FOR_EACH (part, parts)
		if (*part != except && (*part)->role == role &&
		    (*part)->standing == STANDING_ACTIVE)
			return say_of(table, person,
				      (*part)->person_id == person->id ? "lobby.already-in"
								       : "lobby.same-person");
	return NULL;
}

/* Blindness goes by the one address, so a game master can play from no other. */
static const struct message *check_master_may_play(const struct table *table,
						   const struct person *person,
						   const struct member *master)
{
	if (master->person_id != person->id)
		return say_of(table, person, "lobby.masters-address");
	FOR_EACH (other, table->members)
		if ((*other)->role == ROLE_MASTER && member_reads_mail(*other) &&
		    (*other)->person_id != person->id)
			return MESSAGE(table->arena, "refusal.player-as-master");
	if (table->row.seed_chosen)
		return MESSAGE(table->arena, "lobby.blind-seed");
	return position_is_chosen(table) ? MESSAGE(table->arena, "position.blind") : NULL;
}

const struct message *admission_as_player(const struct table *table, const struct person *person,
					  const struct member *holder)
{
	struct members parts = admission_parts_of(table, person);
	seat_t seat = holder ? holder->seat : 0;
	const struct message *wrong = NULL;

	FOR_EACH (each, parts) {
		const struct member *part = *each;

		if ((table->row.seats && part->role == ROLE_MASTER) ||
		    (seat && part->seat && part->seat != seat))
			return say_of(table, person, "refusal.knows-too-much");
		if (part->role == ROLE_MASTER && !wrong)
			wrong = check_master_may_play(table, person, part);
	}
	return wrong ? wrong : check_not_in(table, person, parts, ROLE_PLAYER, holder);
}

const struct message *admission_as_master(const struct table *table, const struct person *person)
{
	struct members parts = admission_parts_of(table, person);

	/* Game masters hear all that is said to or by any of them. */
	FOR_EACH (part, parts)
		if (table_has_had_seat(table, (*part)->person_id))
			return MESSAGE(table->arena, "refusal.player-as-master");
	if (table_playing_master(table))
		return MESSAGE(table->arena, "refusal.player-as-master");
	return check_not_in(table, person, parts, ROLE_MASTER, NULL);
}

const struct message *admission_as_watcher(const struct table *table, const struct person *person)
{
	return check_not_in(table, person, admission_parts_of(table, person), ROLE_WATCHER, NULL);
}

const struct message *admission_as_alias(struct transaction *transaction, int64_t owner_id,
					 const struct person *alias)
{
	struct ids owners = people_who_are_one(transaction->db, owner_id, CONFIRMED_ALIASES);
	struct ids others = people_who_are_one(transaction->db, alias->id, CONFIRMED_ALIASES);

	FOR_EACH (owner, owners) {
		struct game_entries entries = games_of_person(transaction->db, *owner);

		FOR_EACH (entry, entries) {
			struct members members = {0};

			if (entry->stage != STAGE_OVER && entry->role != ROLE_WATCHER)
				members = members_load(transaction->db, entry->game_id);
			FOR_EACH (member, members)
				if ((*member)->role != ROLE_WATCHER && member_reads_mail(*member) &&
				    ids_contain(others, (*member)->person_id) &&
				    !ids_contain(owners, (*member)->person_id))
					return MESSAGE(transaction->arena, "alias.two-parts",
						       ARG_TEXT("name", entry->name));
		}
	}
	return NULL;
}
