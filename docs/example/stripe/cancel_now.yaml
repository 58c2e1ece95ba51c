title: Cancel now, and refund the unused part
when: They want to end the subscription at once and get the rest of the period back.
needs: [customer]
offer: Your access stops as soon as the refund is confirmed.
run: stripe:cancel_now_and_refund
done: Your subscription has ended.
