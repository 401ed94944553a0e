#include "table/letters/mail_health.h"

#include "store/service/health.h"
#include "table/core/transaction.h"

struct messages mail_health(struct transaction *transaction)
{
	static const char *const ids[MAIL_TROUBLE_COUNT] = {
		[MAIL_NOT_SENT] = "delivery.health.not-sent",
		[MAIL_NOT_READ] = "delivery.health.not-read",
		[MAIL_TURNS_STUCK] = "delivery.health.turns-stuck",
		[MAIL_PROVIDER_LIMIT] = "delivery.health.provider-limit",
		[MAIL_QUOTA_SPENT] = "delivery.health.quota-spent",
		[MAIL_QUOTA_SHORT] = "delivery.health.quota-short",
	};
	struct mail_health health = health_of_mail(transaction->db);
	struct messages messages = {0};

	for (int trouble = 0; trouble < MAIL_TROUBLE_COUNT; trouble++)
		if (health.has[trouble])
			PUSH_MESSAGE(transaction->arena, messages, ids[trouble]);
	return messages;
}
