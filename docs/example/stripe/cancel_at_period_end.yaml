title: Cancel at the period's end
when: They want to cancel, or to stop the subscription from renewing, and ask for no money back.
needs: [customer]
offer: We can cancel your subscription. It stays active until {period_end}, and then does not renew.
run: stripe:cancel_at_period_end
done: Your subscription ends on {period_end}.
