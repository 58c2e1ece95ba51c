title: This month's API usage
when: They ask how many API calls they have used this month, or have left.
lookup: http://127.0.0.1:8100/account
answer: You have used {lookup.usage.calls} of your {lookup.usage.limit} API calls this month.
