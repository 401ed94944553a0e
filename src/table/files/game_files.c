#include "table/files/game_files.h"

#include <glib.h>
#include <sodium.h>

static bool has_own_share(const struct table *table, const struct member *member)
{
	return member->role != ROLE_MASTER || table_is_blind(table, member);
}

/* It follows from what is public, so a refusal says nothing of anyone else's files. */
static int64_t members_share(const struct table *table)
{
	const struct limits *limits = &table->transaction->service->limits;
	int64_t sharers = 0;

	FOR_EACH (member, table->members)
		sharers += (*member)->role == ROLE_PLAYER;
	return MIN(limits->player_file_bytes, limits->game_file_bytes / 2 / MAX(sharers, 2));
}

static int64_t share_for(const struct table *table, struct file_use use)
{
	if (text_equal(use.purpose, FILE_PURPOSE_HELD))
		return -use.sender->id;
	return use.sender && has_own_share(table, use.sender) ? use.sender->id : GAMES_OWN_SHARE;
}

static const struct message *check_room(const struct table *table, const struct file_row *row)
{
	struct arena *arena = table->arena;
	const struct limits *limits = &table->transaction->service->limits;
	struct room_taken taken = file_room_taken(table->transaction->db, row);
	int64_t half = limits->game_file_bytes / 2, size = row->ref.size;
	int64_t room = row->share == GAMES_OWN_SHARE ? half : members_share(table);
	const char *id = row->share == GAMES_OWN_SHARE ? "limit.game-files" : "limit.own-files";

	/* Talk must not crowd out orders and reports. */
	if (text_equal(row->purpose, FILE_PURPOSE_TALK))
		room -= room / 4;
	if (row->sender_id && size > limits->file_bytes) {
		id = "limit.file";
		room = limits->file_bytes;
	} else if (taken.has_content) {
		return NULL;
	} else if (taken.bytes + size <= room) {
		/* Shares that were filled before they shrank could add up to many times their half.
		 */
		id = "limit.players-files";
		room = limits->game_file_bytes;
		if (row->share == GAMES_OWN_SHARE ||
		    file_room_of_members(table->transaction->db, row->game_id) + size <= room)
			return NULL;
	}
	return MESSAGE(arena, id, ARG_TEXT("name", text_copy(arena, row->ref.name)),
		       ARG_MESSAGE("size", file_size_message(arena, size)),
		       ARG_MESSAGE("limit", file_size_message(arena, room)));
}

const struct message *table_add_file(struct table *table, struct file_use use,
				     const struct attachment *file, struct file_row *added)
{
	struct arena *arena = table->arena;
	unsigned char id[FILE_ID_LENGTH / 2];

	randombytes_buf(id, sizeof id);
	*added = (struct file_row){
		.ref = {text_hex(arena, id, sizeof id), text_copy(arena, file->name),
			(int64_t)file->size},
		.hash = attachment_hash(arena, file),
		.charset = file->charset ? text_copy(arena, file->charset) : NULL,
		.purpose = use.purpose,
		.game_id = table->row.id,
		.audience = use.audience,
		.sender_id = use.sender ? use.sender->id : 0,
		.share = share_for(table, use),
		.after_event = table->row.event_count,
	};

	const struct message *wrong = check_room(table, added);

	if (!wrong)
		file_add(table->transaction->db, added, file->bytes);
	return wrong;
}

const struct file_row *table_file_for(const struct table *table, const struct member *member,
				      const char *id)
{
	const struct file_row *file = id ? file_find(table->transaction->db, id) : NULL;

	if (!file || file->game_id != table->row.id || member->standing != STANDING_ACTIVE)
		return NULL;
	if (text_equal(file->purpose, FILE_PURPOSE_REPORT) &&
	    table_viewer(table, member) == VIEWER_GM)
		return file;
	if (!audience_meets(file->audience, table_hearing(table, member)))
		return NULL;
	return member->role == ROLE_WATCHER && text_equal(file->purpose, FILE_PURPOSE_TALK) &&
			       file->after_event < member->came_after_event
		       ? NULL
		       : file;
}
