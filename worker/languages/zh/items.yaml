# See en/items.yaml for what each list is.
common: [商品, 订单, 退款, 产品, 订阅, 套餐, 会员, 年度, 服务, 续费]
after_count:
  patterns: ['^ ?[个件台把只条根套张副] ?$']
  matches: [根]
  misses: [天]
