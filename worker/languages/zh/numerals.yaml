# Numbers written as characters.
# The forms of each digit, from zero to nine.
digits: [零〇, 一壹, 二两兩贰貳, 三叁參, 四肆, 五伍, 六陆陸, 七柒, 八捌, 九玖]
units: {十: 10, 拾: 10, 百: 100, 佰: 100, 千: 1000, 仟: 1000, 万: 10000, 萬: 10000, 亿: 100000000}
# A digit that is left open, "more than", and the decimal point.
signs: {some: 几, more: 多, point: 点}
suffixes: {w: 10000}
