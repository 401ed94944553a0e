#include "table/commands/post_files.h"

#include <string.h>

#include "files/photo.h"
#include "model/mail_markers.h"
#include "table/commands/commands.h"
#include "table/files/game_files.h"

#define MOST_FILES 20

/* A game master's `tell` makes a post for each seat, and each has the same to say. */
static void tell_once(struct command_context *context, const struct message *note)
{
	const char *form = message_write(context->arena, note);

	context->owes_answer = true;
	FOR_EACH (said, context->answer->paragraphs)
		if (text_equal(message_write(context->arena, *said), form))
			return;
	letter_add_left_out(context->answer, context->arena, note);
}

static const struct message *about(struct arena *arena, const char *id,
				   const struct attachment *file)
{
	return MESSAGE(arena, id, ARG_TEXT("name", file->name));
}

/* Some clients attach to a reply all that came with the mail, which may be for fewer eyes. */
static bool has_come_back(const struct command_context *context, const struct attachment *file)
{
	struct file_row like = {.ref.name = file->name,
				.hash = attachment_hash(context->arena, file),
				.game_id = context->table->row.id,
				.sender_id = context->member->id};

	return file_came_from_another(context->transaction->db, &like,
				      table_hearing(context->table, context->member));
}

static const struct message *take_file(struct command_context *context, audience_t audience,
				       struct attachment file, struct file_refs *files)
{
	struct arena *arena = context->arena;
	struct file_use use = {FILE_PURPOSE_TALK, audience, context->member};
	struct bare_photo bare;
	struct file_row added;

	if (files->count == MOST_FILES)
		return MESSAGE(arena, "limit.post-files", ARG_TEXT("name", file.name),
			       ARG_NUMBER("max", MOST_FILES));
	if (memmem(file.bytes, file.size, MARK_KEY_OPEN, strlen(MARK_KEY_OPEN)))
		return about(arena, "attached.has-key", &file);
	if (context->by_mail && has_come_back(context, &file))
		return about(arena, "attached.came-back", &file);

	bool had_place = photo_strip(arena, &file, &bare) && bare.had_place;
	const struct message *wrong =
		table_add_file(context->table, use, had_place ? &bare.file : &file, &added);

	if (wrong)
		return wrong;
	if (had_place)
		tell_once(context, about(arena, "attached.place-removed", &file));
	/* The start has the lobby's hashes. After the end all can read the record, and watch it
	 * grow. */
	if (context->table->row.stage == STAGE_RUNNING)
		table_record(context->table, "file", json_pack("{s:s}", "sha256", added.hash));
	PUSH(arena, *files, added.ref);
	return NULL;
}

const struct message *post_files_take(struct command_context *context, const char *text,
				      audience_t audience, struct file_refs *files)
{
	struct attachments attached = context_take_attachments(context);
	const struct message *first_wrong = NULL;

	*files = (struct file_refs){0};
	FOR_EACH (file, attached) {
		const struct message *wrong = take_file(context, audience, *file, files);

		if (wrong && !context->by_mail)
			return wrong;
		if (wrong)
			tell_once(context, MESSAGE(context->arena, "attached.left-behind",
						   ARG_MESSAGE("reason", wrong)));
		first_wrong = first_wrong ? first_wrong : wrong;
	}
	if (*text || files->count)
		return NULL;
	return first_wrong ? first_wrong : MESSAGE(context->arena, "posting.empty");
}

static bool names_a_file(struct strings words)
{
	return words.count == 2 && strlen(words.items[1]) == FILE_ID_LENGTH;
}

static const struct message *send_file(struct command_context *context,
				       const struct command *command)
{
	const struct file_row *file =
		table_file_for(context->table, context->member, command->words.items[0]);

	if (!file)
		return MESSAGE(context->arena, "attached.unknown");
	PUSH(context->arena, context->answer->files, file->ref);
	return SAY(context, "attached.asked-for", ARG_TEXT("name", file->ref.name));
}

const struct command_spec file_commands[] = {
	{"file", WHO_MEMBER, 0, 1, 1, "file ID", "help.file", send_file, names_a_file},
	{0},
};
