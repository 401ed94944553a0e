#include "table/entry/forgetting.h"

#include "store/service/erasing.h"
#include "table/entry/lobby.h"
#include "table/play/commit.h"

struct forgotten person_forget(struct transaction *transaction, const struct person *person)
{
	struct ids people = people_who_are_one(transaction->db, person->id, CONFIRMED_ALIASES);
	struct forgotten forgotten = {addresses_of_people(transaction->db, people)};

	FOR_EACH (id, people) {
		struct game_entries entries = games_of_person(transaction->db, *id);

		FOR_EACH (entry, entries) {
			struct table *table = table_open(transaction, entry->game_id);

			if (table)
				lobby_leave(table, table_member(table, entry->member_id));
			if (entry->stage != STAGE_OVER &&
			    !strings_contain(forgotten.games_left, entry->name))
				PUSH(transaction->arena, forgotten.games_left, entry->name);
		}
	}
	transaction_put_away(transaction);
	forgotten.records = erase_people(transaction->db, people, forgotten.addresses);
	return forgotten;
}
