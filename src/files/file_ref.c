#include "files/file_ref.h"

#define THOUSAND 1000

const struct message *file_size_message(struct arena *arena, int64_t size)
{
	static const char *const units[] = {"size.kilobytes", "size.megabytes", "size.gigabytes"};
	int64_t unit = THOUSAND;
	size_t index = 0;

	if (size < THOUSAND)
		return MESSAGE(arena, "size.bytes", ARG_NUMBER("n", size));
	for (; index + 1 < COUNT_OF(units) && size >= unit * THOUSAND; index++)
		unit *= THOUSAND;

	int64_t tenths = (size + unit / 20) / (unit / 10);
	const struct message *amount =
		tenths < THOUSAND && tenths % 10
			? MESSAGE(arena, "size.fraction", ARG_NUMBER("whole", tenths / 10),
				  ARG_NUMBER("tenths", tenths % 10))
			: MESSAGE(arena, "size.whole",
				  ARG_NUMBER("whole", (size + unit / 2) / unit));

	return MESSAGE(arena, units[index], ARG_MESSAGE("amount", amount));
}

const char *file_path(struct arena *arena, const char *game_name, const char *id)
{
	return text_format(arena, "/games/%s/file?id=%s", game_name, id);
}

struct messages file_refs_to_messages(struct arena *arena, struct file_refs files)
{
	struct messages messages = {0};

	FOR_EACH (file, files)
		PUSH_MESSAGE(arena, messages, "attached.file", ARG_TEXT("id", file->id),
			     ARG_TEXT("name", file->name), ARG_NUMBER("bytes", file->size),
			     ARG_MESSAGE("size", file_size_message(arena, file->size)));
	return messages;
}

struct file_refs file_refs_from_messages(struct arena *arena, struct messages messages)
{
	struct file_refs files = {0};

	FOR_EACH (message, messages) {
		const struct argument *id = message_argument(*message, "id");
		const struct argument *name = message_argument(*message, "name");
		const struct argument *bytes = message_argument(*message, "bytes");

		if (id && id->text && name && name->text && bytes)
			PUSH(arena, files, {id->text, name->text, bytes->number});
	}
	return files;
}

const struct message *message_with_files(struct arena *arena, const struct message *message,
					 struct file_refs files)
{
	if (!files.count)
		return message;

	struct message *longer = NEW(arena, struct message);

	longer->id = message->id;
	FOR_EACH (argument, message->arguments)
		PUSH(arena, longer->arguments, *argument);
	PUSH(arena, longer->arguments,
	     ARG_LIST(ATTACHED_ARGUMENT, file_refs_to_messages(arena, files)));
	return longer;
}

struct file_refs message_files(struct arena *arena, const struct message *message)
{
	return file_refs_from_messages(arena, message_attached(message));
}
