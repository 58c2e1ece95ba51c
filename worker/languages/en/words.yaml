# Everyday and support words. They settle the language of a text too short for the detector.
common:
  patterns:
    - '\b(about|account|after|all|and|any|are|arrived|asap|at|back|be|been|before|broken|but|by|can)\b'
    - '\b(can''t|cancel|cannot|change|charged|could|dear|delivery|did|does|don''t|find|for|from|get|got)\b'
    - '\b(had|has|have|hello|help|here|hey|hi|how|i|i''m|if|into|invoice|is|it|it''s|its|just|know|let)\b'
    - '\b(login|me|money|more|my|need|new|not|now|of|on|only|or|order|our|out|password|payment|please)\b'
    - '\b(pls|plz|refund|regards|see|send|sent|shipping|should|some|sorry|still|team|than|thank|thanks)\b'
    - '\b(that|the|them|there|these|they|this|those|to|tracking|up|update|us|use|want|was|we|we''re)\b'
    - '\b(were|what|when|where|which|who|why|will|with|work|working|would|wrong|yes|you|your|error)\b'
    - '\b(failed|locked|reset|service|down|data|export|charge|urgent|question|issue|problem)\b'
    - '\b(subscription|billing|user|users|access|file|add|set|no|ok|okay)\b'
  matches: [Where is my order]
  misses: [Konto gesperrt]
