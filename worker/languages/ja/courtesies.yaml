greeting:
  patterns: ['(\w{0,14}(ご担当者様|御中|各位)\s*)?((いつも)?(大変)?お世話になっております|お世話になります|こんにちは|はじめまして)|\w{0,14}(ご担当者様|御中)']
  matches: [いつもお世話になっております]
  misses: [お願いします]
sign_off:
  patterns: ['(以上、?)?(今後とも|引き続き)?(どうぞ|何卒)?(よろしく|宜しく)お願い(いたします|致します|します|申し上げます)|敬具|以上です']
  matches: [よろしくお願いいたします]
  misses: [返金をお願いします]
thanks:
  patterns: ['ありがとうございま(す|した)']
  matches: [ありがとうございます]
  misses: [ありません]
device:
  patterns: ['(iphone|ipad|android|スマートフォン|galaxy|xperia) ?から送信|outlook for \w+ ?を(取得|入手)']
  matches: [iPhoneから送信]
  misses: [別のアドレスから送信]
contact_label:
  patterns: ['電話(番号)?|携帯|内線|〒']
  matches: [電話番号]
  misses: [電車]
uncased_name:
  patterns:
    - '([ |,/]*((株式|有限|合同)会社[\w・]{1,16}+|[\w・]{1,16}(株式会社|部|課|部長|課長)|<surname> ?[\u4e00-\u9fff]{0,3}|(東京都|北海道|大阪府|京都府|\w{2,3}県)[\u4e00-\u9fff\d -]{2,30}+)){1,3}'
  matches: [株式会社シダ, 山田 太郎]
  misses: [半分だけ]
surname:
  patterns:
    - '佐藤|鈴木|高橋|田中|伊藤|渡辺|山本|中村|小林|加藤|吉田|山田|佐々木|山口|松本|井上|木村|斎藤|清水|山崎|池田|橋本|阿部|石川|山下|中島|石井|小川|前田|岡田|長谷川|藤田|後藤|近藤|村上|遠藤|青木|坂本|福田|太田|西村|藤井|岡本|三浦|中野|森'
  matches: [鈴木]
  misses: [返金]
postscript:
  patterns: ['^(追伸|なお|ちなみに|それと|ただし)']
  matches: ['追伸、ケーブルがありません']
  misses: [鈴木]
message_word:
  patterns: ['です|ます|ません|ください|だけ|のみ|返金|半分|一部|全部|至急|不正|パスワード|キャンセル']
  matches: [半分だけ]
  misses: [山田 太郎]
