/* Whose fault an SMTP refusal is. */
#ifndef TURNPOST_MAIL_OUT_REFUSAL_H
#define TURNPOST_MAIL_OUT_REFUSAL_H

#include "base/text.h"
#include "mail/out/delivery.h"

/* How far the dialogue had come. */
enum smtp_stage {
	SMTP_OPENING,
	SMTP_SENDER,
	SMTP_RECIPIENT,
	SMTP_MESSAGE,
};

/* The answer starts with its code, and must have its addresses taken out. */
enum delivery_result refusal_blame(enum smtp_stage stage, const char *answer);

#endif
