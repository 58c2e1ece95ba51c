title: Extend a free trial
when: They ask for more time on their trial.
arguments:
  days: {type: integer, minimum: 1, maximum: 14}
offer: We can extend your trial by {days} days, until {trial_end}.
run: stripe:extend_trial
done: Your trial now ends on {trial_end}.
