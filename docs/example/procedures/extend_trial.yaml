title: Extend a free trial
when: They ask for more time on their trial.
arguments:
  days: {type: integer, minimum: 1, maximum: 14}
lookup: http://127.0.0.1:8100/account
only_if:
  status: {const: trialing}
needs: [customer]
offer: We can extend your trial, which ends on {lookup.trial_end}, by {days} days.
run: http://127.0.0.1:8100/extend-trial
done: Your trial now ends on {result.trial_end}.
