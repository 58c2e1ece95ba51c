# See en/currencies.yaml for what each table is.
signs:
  USD: [美元, 美金]
  HKD: [港币]
  TWD: [新台币]
  EUR: [欧元]
  GBP: [英镑]
  CNY: [人民币, 人民幣]
names:
  USD CAD AUD NZD SGD HKD TWD MXN: [刀]
  USD: [美刀]
  CAD: [加元, 加币]
  AUD: [澳元, 澳币]
  NZD: [纽币]
  SGD: [新加坡元, 新币]
  HKD: [港元, 港幣]
  TWD: [台币, 台幣, 新台幣]
  EUR: [欧, 歐元]
  GBP: [英鎊, 镑]
  CNY: [元, 圆, 圓, 块, 塊, 块钱, 塊錢, 元钱]
  JPY: [日元, 日币, 日圆, 円]
  INR: [卢比]
  KRW: [韩元]
  CHF: [瑞士法郎, 法郎]
  SEK NOK DKK: [克朗]
  MXN ARS CLP COP PHP: [比索]
  RUB: [卢布]
  THB: [泰铢]
  MYR: [马币]
not_money:
  patterns:
    - '[块塊](?:硬盘|固态|屏|显[示卡]|[主面平电白]?板|电[池源]|手?表|网?卡|芯片|玻璃|儿)|刀[片具]|元[旦件素器]|欧[洲姆]'
  matches: [块硬盘, 元件]
  misses: [块钱]
